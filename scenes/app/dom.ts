/** Makes an element. Strings among `children` become text nodes, never markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const node = Object.assign(document.createElement(tag), properties)
  node.append(...children)
  return node
}

/** Leaves the page alone when nothing changed, so it can be called on every frame. */
export function setText(node: Node, text: string): void {
  if (node.textContent !== text) node.textContent = text
}

const TAKES_TYPING = 'input:not([type=checkbox], [type=range]), textarea, select, [contenteditable]'
const TAKES_SPACE = 'button, summary, input[type=checkbox]'

/** The lower-case key, or '' if the press belongs to the browser or to the focused control. */
export function shortcutOf(event: KeyboardEvent): string {
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return ''
  const target = event.composedPath()[0]
  const owners = event.key === ' ' ? `${TAKES_TYPING}, ${TAKES_SPACE}` : TAKES_TYPING
  return target instanceof Element && target.closest(owners) ? '' : event.key.toLowerCase()
}
