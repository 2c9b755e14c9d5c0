// The size of text in pixels, in a monospace font: 11 px for captions and notes, and 13 px for titles.

export const ROW_HEIGHT = 14
export const TITLE_HEIGHT = 26
/** From a box's side to the text inside it. */
export const INSET = 8
const CAPTION_CHARACTER = 6.65
const TITLE_CHARACTER = 7.85
const MAX_CHARACTERS = 34

export const shortened = (text: string, most = MAX_CHARACTERS): string =>
  [...text].length > most ? `${[...text].slice(0, most - 1).join('')}…` : text

/** Chinese, Japanese, Korean and emoji take two columns. */
const columnsOf = (text: string): number =>
  [...text].reduce((sum, character) => sum + ((character.codePointAt(0) ?? 0) >= 0x2e80 ? 2 : 1), 0)

export const captionWidth = (text: string): number => Math.ceil(columnsOf(text) * CAPTION_CHARACTER)
export const titleWidth = (text: string): number => columnsOf(text) * TITLE_CHARACTER
