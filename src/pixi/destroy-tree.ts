import type { Container } from 'pixi.js'

/** Pixi frees a Graphics' own geometry only when `destroy` has no options, so `{ children: true }` would leak. */
export function destroyTree(node: Container): void {
  for (const child of [...node.children]) destroyTree(child)
  node.destroy()
}
