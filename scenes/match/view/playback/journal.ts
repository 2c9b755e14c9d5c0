import { getTick, subscribe } from 'bitstate'
import * as sim from 'bitstate/match'
import { commentate, type Remark } from './commentary.ts'

const SAMPLE_TICKS = sim.TICK_RATE
const HALF_MINUTES = 45

interface Dated {
  readonly tick: number
}

export interface Entry extends Remark, Dated {
  /** As a report gives it: 17', or 45+2'. */
  readonly minute: string
}

/** Places are in metres, turned so that the home team always attacks towards +x. */
export interface Attempt extends Dated {
  readonly player: number
  readonly minute: string
  readonly x: number
  readonly y: number
  readonly xg: number
}

interface Outcome extends Dated {
  readonly shot: Attempt
  readonly result: 'goal' | 'saved'
}

/** Where everyone was, by entity, turned as an `Attempt` is. NaN for a player who has been sent off. */
export interface Sample extends Dated {
  readonly x: Float32Array
  readonly y: Float32Array
}

const countUpTo = (list: readonly Dated[], last: number) => list.findLastIndex(({ tick }) => tick <= last) + 1

function minuteOf(match: sim.Match): string {
  const { period, halfSeconds } = sim.getClock(match)
  if (sim.getShootout(match)) return 'pens'
  const before = period === 'firstHalf' || period === 'halfTime' ? 0 : HALF_MINUTES
  const minute = Math.max(1, Math.ceil(halfSeconds / 60))
  return minute > HALF_MINUTES ? `${before + HALF_MINUTES}+${minute - HALF_MINUTES}'` : `${before + minute}'`
}

/**
 * What has happened, by tick. Each tick is written down the first time that it is played, and readers get only
 * what lies at or before the match's tick, so everything made from the journal is right after any seek.
 */
export function createJournal(match: sim.Match) {
  const entries: Entry[] = []
  const shots: Attempt[] = []
  const outcomes: Outcome[] = []
  const samples: Sample[] = []
  const fouls: (Dated & { readonly victim: number })[] = []
  const restarts: Dated[] = []
  /** When the clock reached each minute of regular time. */
  const minutes: (Dated & { readonly minute: number })[] = []
  let end = getTick(match)
  let isComplete = false
  /** Counts the times that the future was dropped. */
  let takes = 0

  function write<Item extends Dated>(list: Item[], item: Omit<Item, 'tick'>): void {
    if (getTick(match) > end) list.push({ ...item, tick: getTick(match) } as Item)
  }
  const countSoFar = (list: readonly Dated[]) => countUpTo(list, getTick(match))
  const soFar = <Item extends Dated>(list: readonly Item[]) => list.slice(0, countSoFar(list))
  const latest = <Item extends Dated>(list: readonly Item[]): Item | undefined => list[countSoFar(list) - 1]

  function writeShot(player: number, x: number, y: number, xg: number): void {
    const turn = sim.getDirection(match, 0)
    write(shots, { player, minute: minuteOf(match), x: x * turn, y: y * turn, xg })
  }
  /** The statistics say whether the event made a new shot on target, so the map always agrees with them. */
  function settleShot(player: number, result: Outcome['result']): void {
    if (getTick(match) <= end || sim.getShootout(match)) return
    const side = sim.sideOf(player)
    const own = () => shots.filter((shot) => sim.sideOf(shot.player) === side)
    // A cross that drifts in has no `Shot`.
    if (own().length < sim.getStats(match, side).shots) writeShot(player, lastPass.x, lastPass.y, 0)
    const shot = own().at(-1)
    if (shot) write(outcomes, { shot, result })
  }

  const lastPass = { x: 0, y: 0 }
  commentate(match, (remark) => write(entries, { ...remark, minute: minuteOf(match) }))
  subscribe(match, sim.Pass, (_, { data }) => Object.assign(lastPass, { x: data.x, y: data.y }))
  subscribe(match, sim.Shot, (_, { data }) => {
    if (!sim.getShootout(match)) writeShot(data.player, data.x, data.y, data.xg)
  })
  subscribe(match, sim.Save, (_, { data }) => settleShot(data.shooter, 'saved'))
  subscribe(match, sim.Goal, (_, { data }) => data.own || settleShot(data.player, 'goal'))
  subscribe(match, sim.Foul, (_, { data }) => write(fouls, { victim: data.victim }))
  subscribe(match, sim.PlayOn, () => write(restarts, {}))

  function sample(): void {
    const turn = sim.getDirection(match, 0)
    const turned = (axis: Float64Array) =>
      Float32Array.from(axis, (metres, eid) => (match.Player.sentOff[eid] ? Number.NaN : metres * turn))
    write(samples, { x: turned(match.Position.x), y: turned(match.Position.y) })
  }

  function noteMinute(): void {
    const { period, seconds, halfSeconds } = sim.getClock(match)
    const minute = Math.floor(seconds / 60)
    const isRegular =
      period === 'firstHalf' ? minute < HALF_MINUTES : period === 'secondHalf' && minute <= 2 * HALF_MINUTES
    if (isRegular && halfSeconds > 0 && minute !== minutes.at(-1)?.minute) write(minutes, { minute })
  }

  return {
    /** Call after every tick. */
    closeTick(): void {
      const tick = getTick(match)
      if (tick <= end) return
      if (tick % SAMPLE_TICKS === 0 && sim.isLive(match) && !sim.getShootout(match)) sample()
      if (tick % SAMPLE_TICKS === 0) noteMinute()
      end = tick
      isComplete = sim.isOver(match)
    },
    /** Forgets the later ticks. An input in the past cuts a recording short, and its journal must follow. */
    dropAfter(last: number): void {
      if (last >= end) return
      for (const list of [entries, shots, outcomes, samples, fouls, restarts, minutes])
        list.length = countUpTo(list, last)
      end = last
      isComplete = false
      takes++
    },
    /** The last tick that has been played. */
    get end() {
      return end
    },
    /** The minute of `end`, as a report gives it. */
    get lastMinute() {
      return `${(minutes.at(-1)?.minute ?? 0) + 1}'`
    },
    /** Whether `end` is full time. */
    get isComplete() {
      return isComplete
    },
    get takes() {
      return takes
    },
    /** Those after the match's tick too. */
    allEntries: (): readonly Entry[] => entries,
    entries: () => soFar(entries),
    samples: () => soFar(samples),
    minutes: () => soFar(minutes),
    shots(): (Attempt & { readonly result: Outcome['result'] | 'missed' })[] {
      const results = new Map(soFar(outcomes).map(({ shot, result }) => [shot, result]))
      return soFar(shots).map((shot) => ({ ...shot, result: results.get(shot) ?? 'missed' }))
    },
    lastFoul: () => latest(fouls),
    /** The tick on which the ball was last put in play. */
    lastRestart: () => latest(restarts)?.tick ?? 0,
  }
}

export type Journal = ReturnType<typeof createJournal>
