import type { Container } from 'pixi.js'

/** Pixi frees a Graphics' own geometry only when `destroy` has no options, so `{ children: true }` would leak. */
export function destroyTree(node: Container): void {
  // The host may have destroyed its stage first, and Pixi throws on some second destroys.
  if (node.destroyed) return
  for (const child of [...node.children]) destroyTree(child)
  node.destroy()
}
