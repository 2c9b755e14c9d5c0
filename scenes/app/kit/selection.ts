import type { EntityView } from 'bitstate/pixi'
import { Graphics, type PointData } from 'pixi.js'
import { PALETTE } from './palette.ts'
import type { Stage } from './stage.ts'

/** However small the scene is drawn, a finger can hit an entity and the ring can be seen. */
const LEAST_REACH_PX = 16
const LEAST_RING_PX = 7
const RING_UNITS = 20

type Selectable = Pick<EntityView<PointData>, 'container' | 'get' | 'pick'>

/** The entity that the viewer has clicked, shared by the scene and the inspector. */
export interface Selection {
  /** 0 for none, as it becomes once the entity is no longer drawn. */
  readonly eid: number
  select(eid: number): void
  /** Gives the function that stops listening. */
  onChange(listener: (eid: number) => void): () => void
  /** Lets a click select this view's entities, and rings the chosen one. `radius` is in the view's units. */
  add(view: Selectable, radius: number): void
}

export function createSelection(stage: Stage): Selection & { draw(): void } {
  const views: { view: Selectable; radius: number }[] = []
  const listeners = new Set<(eid: number) => void>()
  let ring: Graphics | undefined
  let selected = 0
  /** What showed the entity when it was selected. A stranger that takes its id gets another object. */
  let shown: PointData | undefined

  const viewOf = (eid: number) => views.find(({ view }) => !view.container.destroyed && view.get(eid))

  function select(eid: number): void {
    shown = viewOf(eid)?.view.get(eid)
    if (eid === selected) return
    selected = eid
    for (const listener of listeners) listener(eid)
  }

  stage.onClick((x, y) => {
    for (const { view, radius } of views) {
      if (view.container.destroyed) continue
      const at = view.container.toLocal({ x, y }, stage.root)
      const eid = view.pick(at.x, at.y, Math.max(radius, LEAST_REACH_PX / view.container.worldTransform.a))
      if (eid !== 0) return select(eid)
    }
    select(0)
  })

  return {
    get eid() {
      return selected
    },
    select,
    onChange(listener) {
      listeners.add(listener)
      return () => listeners.delete(listener)
    },
    add: (view, radius) => views.push({ view, radius }),
    draw() {
      const holder = viewOf(selected)
      if (holder?.view.get(selected) !== shown) select(shown ? 0 : selected)
      if (ring) ring.visible = shown !== undefined
      if (!holder || !shown) return
      ring ??= new Graphics({ zIndex: Number.MAX_SAFE_INTEGER })
        .circle(0, 0, RING_UNITS)
        .stroke({ color: PALETTE.background, width: 8, alpha: 0.7 })
        .circle(0, 0, RING_UNITS)
        .stroke({ color: PALETTE.text, width: 4 })
      if (!ring.parent) stage.root.addChild(ring)
      const radiusPx = Math.max(holder.radius * holder.view.container.worldTransform.a, LEAST_RING_PX)
      ring.position = stage.root.toLocal(shown, holder.view.container)
      ring.scale.set(radiusPx / stage.root.scale.x / RING_UNITS)
    },
  }
}
