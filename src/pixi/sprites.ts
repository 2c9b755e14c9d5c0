import type { World } from 'bitecs'
import { Container } from 'pixi.js'
import { BitstateError } from '../world/error.ts'
import { checkOptions } from '../world/options.ts'
import { destroyTree } from './destroy-tree.ts'
import { createView, type EntityView, VIEW_OPTIONS, type ViewOptions } from './view.ts'

/** How `createSprites` shows an entity. The hooks run inside `sync`, and should only read the world. */
export interface SpriteOptions<Shown extends Container> extends ViewOptions {
  /** Makes an entity's object. Entities that are new in one sync come in ascending order, or parents first. */
  create(eid: number): Shown
  /** Runs on each sync, once the object's x and y are set. `z` is the interpolated height in display units. */
  update?(shown: Shown, eid: number, z: number): void
  /** Gets the object, off the stage, once its entity has left. By default it and its children are destroyed. */
  destroy?(shown: Shown, eid: number): void
}

/** Keeps one Pixi display object for each entity of a query. For tens of thousands, see `createCrowd`. */
export function createSprites<Shown extends Container>(
  world: World,
  options: SpriteOptions<Shown>,
): EntityView<Shown> {
  checkOptions('createSprites', options, [...VIEW_OPTIONS, 'create', 'destroy'])
  if (typeof options.create !== 'function') {
    throw new BitstateError("createSprites needs `create`, a function that makes an entity's display object.")
  }
  const container = new Container()
  const { destroy = destroyTree } = options
  return createView(world, options, {
    container,
    create: (eid) => container.addChild(options.create(eid)),
    update: options.update,
    destroy(shown, eid) {
      shown.removeFromParent()
      destroy(shown, eid)
    },
  })
}
