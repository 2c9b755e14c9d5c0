import { Not, observe, onRemove, Prefab, type QueryTerm, query, type World } from 'bitecs'
import type { Container, PointData } from 'pixi.js'
import { grown } from '../collections/columns.ts'
import { BitstateError } from '../world/error.ts'
import { isHierarchyTerm, queryInOrder } from '../world/query-in-order.ts'
import { simulationOf } from '../world/simulation.ts'
import { destroyTree } from './destroy-tree.ts'

/** What `createSprites` and `createCrowd` have in common. */
export interface ViewOptions {
  /** bitecs query terms. Each entity that matches is shown. With `Hierarchy`, the hooks get parents first. */
  readonly query: QueryTerm[]
  /** The host's arrays, indexed by entity. They are looked up on each sync, so the host may replace them. */
  readonly position: {
    readonly x: ArrayLike<number>
    readonly y: ArrayLike<number>
    readonly z?: ArrayLike<number>
  }
  /** Display units to a world unit. Default 1. */
  readonly scale?: number
  /** A move longer than this in one tick, in world units, is shown as a jump. Default: no limit. */
  readonly snapDistance?: number
}

export const VIEW_OPTIONS = ['query', 'position', 'scale', 'snapDistance', 'update']

/** Display objects that follow the entities of a query. It only reads the world. */
export interface EntityView<Shown> {
  /** Holds the objects. Add it to your stage. */
  readonly container: Container
  /**
   * Call once a frame, after the frame's ticks. Destroys the objects of entities that have left, makes those of
   * new ones, and places each between its last two ticks. `alpha` is what `advance` returned: 1, the default, is
   * the latest tick.
   */
  sync(alpha?: number): void
  /** The entity's object as of the last sync. */
  get(eid: number): Shown | undefined
  /** The entity drawn nearest to a point of `container` and within `radius` of it, or 0. */
  pick(x: number, y: number, radius: number): number
  /** Destroys what is left of the container and its contents, and stops observing the world. Textures are left alone. */
  destroy(): void
}

/** How one kind of object is made and unmade. */
export interface Painter<Shown> {
  readonly container: Container
  create(eid: number): Shown
  /** `z` is the interpolated height, in display units. */
  update?(shown: Shown, eid: number, z: number): void
  destroy?(shown: Shown, eid: number): void
  /** Called with all objects, in the order of their updates, after some were made, destroyed or moved in it. */
  onMembers?(all: readonly Shown[]): void
}

/** Numbers an entity: x, y and z at the latest tick, then how far each moved in one tick. */
const TRACK = 6

export function createView<Shown extends PointData>(
  world: World,
  options: ViewOptions,
  painter: Painter<Shown>,
): EntityView<Shown> {
  const sim = simulationOf(world)
  const { position, scale = 1, snapDistance = Infinity } = options
  if (!Array.isArray(options.query) || !position?.x || !position.y) {
    throw new BitstateError(
      'A view needs `query`, an array of bitecs terms, and `position`, with arrays x and y.',
    )
  }
  const members: number[] = []
  const objects: Shown[] = []
  let tracks = new Float64Array(0)
  /** By entity: one more than its place in `members`, or 0. */
  let places = new Uint32Array(0)
  const leavers: number[] = []
  let syncedTick = sim.tick
  let isDestroyed = false

  // An id can be removed and reused between two frames, which a look at the query alone would miss.
  // An observer of a Hierarchy term never fires, and one of no terms misses every later entity.
  const observed = options.query.filter((term) => !isHierarchyTerm(term))
  const hasHierarchy = observed.length < options.query.length
  const stopObserving = observe(world, onRemove(...(observed.length > 0 ? observed : [Not(Prefab)])), leave)

  function leave(eid: number): void {
    if (!(places[eid] > 0)) return
    leavers.push(places[eid] - 1)
    places[eid] = 0
  }

  function dropLeavers(): void {
    const gone = leavers.splice(0).map((place) => ({ shown: objects[place], eid: members[place] }))
    let kept = 0
    for (let place = 0; place < members.length; place++) {
      const eid = members[place]
      if (places[eid] === 0) continue
      members[kept] = eid
      objects[kept] = objects[place]
      for (let i = 0; i < TRACK; i++) tracks[kept * TRACK + i] = tracks[place * TRACK + i]
      places[eid] = ++kept
    }
    members.length = kept
    objects.length = kept
    for (const { shown, eid } of gone) painter.destroy?.(shown, eid)
  }

  function addJoiners(matching: ArrayLike<number>): void {
    const joiners = Uint32Array.from(matching).filter((eid) => !(places[eid] > 0))
    tracks = grown(tracks, (members.length + joiners.length) * TRACK)
    for (const eid of hasHierarchy ? joiners : joiners.sort()) {
      const shown = painter.create(eid)
      places = grown(places, eid + 1)
      // NaN makes the first move a jump.
      tracks[members.length * TRACK] = Number.NaN
      objects.push(shown)
      places[eid] = members.push(eid)
    }
  }

  /** Puts the members in the order of `eids`, which holds each of them. Gives whether any moved. */
  function reorder(eids: Uint32Array): boolean {
    if (eids.every((eid, place) => members[place] === eid)) return false
    const before = { objects: objects.slice(), tracks: tracks.slice() }
    for (const [place, eid] of eids.entries()) {
      const from = places[eid] - 1
      members[place] = eid
      objects[place] = before.objects[from]
      tracks.set(before.tracks.subarray(from * TRACK, (from + 1) * TRACK), place * TRACK)
      places[eid] = place + 1
    }
    return true
  }

  /** Gives whether the members or their order have changed. */
  function updateMembers(): boolean {
    const ordered = hasHierarchy ? queryInOrder(world, options.query) : undefined
    if (ordered) {
      // No observer hears of a change of depth.
      const staying = new Set(ordered)
      for (const eid of members) if (!staying.has(eid)) leave(eid)
    }
    const hasLeavers = leavers.length > 0
    if (hasLeavers) dropLeavers()
    const matching = ordered ?? query(world, options.query)
    const hasJoiners = matching.length > members.length
    if (hasJoiners) addJoiners(matching)
    return (ordered !== undefined && reorder(ordered)) || hasLeavers || hasJoiners
  }

  function place(alpha: number): void {
    const { x, y, z } = position
    const ticks = sim.tick - syncedTick
    const track = tracks
    const longestSquared = snapDistance * snapDistance
    const lag = 1 - alpha
    syncedTick = sim.tick
    for (let i = 0, at = 0; i < members.length; i++, at += TRACK) {
      const eid = members[i]
      const nowX = x[eid]
      const nowY = y[eid]
      const nowZ = z?.[eid] ?? 0
      if (ticks !== 0 || nowX !== track[at] || nowY !== track[at + 1] || nowZ !== track[at + 2]) {
        // When a frame holds several ticks, the last one is taken to have made its share of the move.
        const moveX = (nowX - track[at]) / ticks
        const moveY = (nowY - track[at + 1]) / ticks
        const moveZ = (nowZ - track[at + 2]) / ticks
        const glides = ticks > 0 && moveX * moveX + moveY * moveY + moveZ * moveZ <= longestSquared
        track[at] = nowX
        track[at + 1] = nowY
        track[at + 2] = nowZ
        track[at + 3] = glides ? moveX : 0
        track[at + 4] = glides ? moveY : 0
        track[at + 5] = glides ? moveZ : 0
      }
      const shown = objects[i]
      shown.x = (nowX - track[at + 3] * lag) * scale
      shown.y = (nowY - track[at + 4] * lag) * scale
      painter.update?.(shown, eid, (nowZ - track[at + 5] * lag) * scale)
    }
  }

  return {
    container: painter.container,
    sync(alpha = 1) {
      if (isDestroyed || painter.container.destroyed) {
        throw new BitstateError(
          'sync was called on a destroyed view, or after its stage was destroyed. Make a new one.',
        )
      }
      if (!(alpha >= 0 && alpha <= 1)) {
        throw new BitstateError(`sync: alpha is ${alpha}. Pass what advance returned, from 0 to 1.`)
      }
      if (updateMembers()) painter.onMembers?.(objects)
      place(alpha)
    },
    get: (eid) => (places[eid] > 0 ? objects[places[eid] - 1] : undefined),
    pick(x, y, radius) {
      let nearest = 0
      let nearestSquared = radius * radius
      objects.forEach((shown, i) => {
        const squared = (shown.x - x) * (shown.x - x) + (shown.y - y) * (shown.y - y)
        if (!(squared <= nearestSquared) || places[members[i]] === 0) return
        nearest = members[i]
        nearestSquared = squared
      })
      return nearest
    },
    destroy() {
      if (isDestroyed) return
      isDestroyed = true
      stopObserving()
      places.fill(0)
      for (const [i, shown] of objects.splice(0).entries()) painter.destroy?.(shown, members[i])
      if (!painter.container.destroyed) painter.onMembers?.(objects)
      destroyTree(painter.container)
    },
  }
}
