/** A name as a Mermaid label. All but letters, digits and harmless marks become entities, so it stays text. */
export const mermaidText = (text: string): string =>
  text
    .replace(/[^\p{L}\p{M}\p{N} .,/+=?!'()-]/gu, (mark) =>
      /\p{Cc}/u.test(mark) ? ' ' : `#${mark.codePointAt(0)};`,
    )
    // Mermaid takes "direction LR" for a statement wherever it stands in a line.
    .replace(/(direction) /gi, '$1#32;')
    .replace(/^ | $/g, '#160;')
