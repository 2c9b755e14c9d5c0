// Every string becomes a text node or an attribute's value here, so no name is ever read as markup.
import morphdom from 'morphdom'

export type Child = Node | string | false | null | undefined
type Attributes = Record<string, string | number | boolean | undefined | (() => void)>

function fill<E extends Element>(node: E, attributes: Attributes, children: readonly Child[]): E {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') Object.assign(node, { [name]: value })
    else if (value !== undefined && value !== false)
      node.setAttribute(name, value === true ? '' : String(value))
  }
  for (const child of children) if (child) node.append(child)
  return node
}

export const html = <Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
) => fill(document.createElement(tag), attributes, children)

export const svg = <Tag extends keyof SVGElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
) => fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children)

export const classes = (names: Record<string, boolean>): string =>
  Object.keys(names)
    .filter((name) => names[name])
    .join(' ')

export function setText(node: Node, text: string): void {
  if (node.textContent !== text) node.textContent = text
}

/**
 * Makes the parent's children like these, but keeps the nodes that it has. A panel is redrawn several times a
 * second, and a button that was replaced between press and release would lose its click, or its focus.
 */
export function patch(parent: Element, children: readonly Child[]): void {
  morphdom(parent, fill(parent.cloneNode() as Element, {}, children), {
    childrenOnly: true,
    onBeforeElUpdated(kept, wanted) {
      kept.onclick = wanted.onclick
      return true
    },
  })
}

export interface Choice {
  readonly value: string
  readonly text?: string
  readonly disabled?: boolean
}

/** Gives a list its choices, and keeps the one chosen if it is still among them. */
export function setChoices(list: HTMLSelectElement, choices: readonly Choice[]): void {
  const chosen = list.value
  const options = choices.map(({ value, text = value, disabled }) =>
    html('option', { value, disabled }, text),
  )
  // Touching the options of a list that is open would move the viewer's place in it.
  if (options.length !== list.length || options.some((option, i) => !option.isEqualNode(list.options[i])))
    list.replaceChildren(...options)
  const usable = choices.filter(({ disabled }) => !disabled)
  const value = (usable.find((choice) => choice.value === chosen) ?? usable[0])?.value ?? ''
  if (list.value !== value) list.value = value
}

export const note = (text: string): HTMLElement => html('p', { class: 'note' }, text)
export const heading = (text: string): HTMLElement => html('h2', {}, text)

export function table(head: readonly string[], rows: readonly (readonly Child[])[], name = ''): HTMLElement {
  const row = (tag: 'th' | 'td', cells: readonly Child[]) =>
    html('tr', {}, ...cells.map((cell) => html(tag, {}, cell)))
  const top = head.length > 0 && html('thead', {}, row('th', head))
  return html('table', { class: name }, top, html('tbody', {}, ...rows.map((cells) => row('td', cells))))
}
