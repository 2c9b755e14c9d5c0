// Every string becomes a text node or an attribute's value here, so no name is ever read as markup.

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
  const wanted = children.flatMap((child) =>
    !child ? [] : typeof child === 'string' ? new Text(child) : child,
  )
  for (const [i, next] of wanted.entries()) {
    const old = parent.childNodes[i]
    if (old === undefined) parent.append(next)
    else if (old.nodeName !== next.nodeName) old.replaceWith(next)
    else if (old instanceof Element && next instanceof Element) copy(next, old)
    else setText(old, next.textContent ?? '')
  }
  while (parent.childNodes.length > wanted.length) parent.lastChild?.remove()
}

function copy(from: Element, to: Element): void {
  for (const name of to.getAttributeNames()) if (!from.hasAttribute(name)) to.removeAttribute(name)
  for (const { name, value } of from.attributes)
    if (to.getAttribute(name) !== value) to.setAttribute(name, value)
  ;(to as HTMLElement).onclick = (from as HTMLElement).onclick
  patch(to, [...from.childNodes])
}

export interface Choice {
  readonly value: string
  readonly text?: string
  readonly disabled?: boolean
}

/** Gives a list its choices, and keeps the one chosen if it is still among them. */
export function setChoices(list: HTMLSelectElement, choices: readonly Choice[]): void {
  const chosen = list.value
  patch(
    list,
    choices.map(({ value, text = value, disabled }) => html('option', { value, disabled }, text)),
  )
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
