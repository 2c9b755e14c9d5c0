const NAMED = new Map([
  ['<', 'lt'],
  ['>', 'gt'],
  ['&', 'amp'],
  ['"', 'quot'],
])

/** An underscore inside a word is not Markdown, so it can stay. */
const UNSAFE = /(?!(?<=[a-zA-Z\d])_[a-zA-Z\d])[^\p{L}\p{M}\p{N} .,/+=?!'()-]/gu

/** A name as a Mermaid label. All but letters, digits and harmless marks become entities, so it stays text. */
export const mermaidText = (text: string): string =>
  text
    .replace(UNSAFE, (mark) => (/\p{Cc}/u.test(mark) ? ' ' : `#${NAMED.get(mark) ?? mark.codePointAt(0)};`))
    // Mermaid takes "direction LR" for a statement wherever it stands, and "- a" or "1. a" for a list.
    .replace(/(direction) /gi, '$1#32;')
    .replace(/^(\d*)([-+.)])(?= |-|$)/, (_, digits, mark) => `${digits}#${mark.codePointAt(0)};`)
    .replace(/^ | $/g, '#160;')
