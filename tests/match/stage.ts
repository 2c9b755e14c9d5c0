import { EventQueueSystem, goTo, subscribe, teleport } from 'bitstate'
import * as sim from 'bitstate/match'
import { takeControl } from '../../scenes/match/sim/ball/touch.ts'
import { KeeperMachine } from '../../scenes/match/sim/players/keeper.ts'
import { announcePass } from '../../scenes/match/sim/players/kicking.ts'
import { OutfielderMachine } from '../../scenes/match/sim/players/outfielder.ts'
import { TeamMachine } from '../../scenes/match/sim/team/machine.ts'
import { Play } from '../../scenes/match/sim/world.ts'

const { BALL, TICK_RATE } = sim

export type Seen = { type: string } & Record<string, unknown>

const PUBLISHED = [
  sim.Pass,
  sim.Shot,
  sim.Control,
  sim.Deflection,
  sim.Save,
  sim.Woodwork,
  sim.Out,
  sim.Goal,
  sim.Offside,
  sim.Foul,
  sim.Advantage,
  sim.Booking,
  sim.Whistle,
  sim.PlayOn,
  sim.AddedTime,
  sim.NewPeriod,
  sim.ShootoutKick,
]

/** A match with a list of all that it publishes, and ways to run it. */
export function watch(match: sim.Match) {
  const seen: Seen[] = []
  for (const event of PUBLISHED) subscribe(match, event, (_, { type, data }) => seen.push({ type, ...data }))
  const all = (type: string) => seen.filter((event) => event.type === type)
  function runUntil(done: () => boolean, seconds = 120): void {
    for (let ticks = 0; !done(); ticks++) {
      if (ticks > seconds * TICK_RATE)
        throw new Error(`still waiting, after ${JSON.stringify(seen.slice(-4))}`)
      sim.tickMatch(match)
    }
  }
  return {
    match,
    seen,
    all,
    runUntil,
    run(seconds: number): void {
      for (let i = 0; i < seconds * TICK_RATE; i++) sim.tickMatch(match)
    },
    /** Runs until the next event of a type, and returns it. */
    next(type: string, seconds = 120): Seen {
      const before = all(type).length
      runUntil(() => all(type).length > before, seconds)
      return all(type)[before]
    },
  }
}

/**
 * A live first half, the home team attacking +x, in which nobody moves until play stops. The listed players
 * stand at their points, keepers on their lines, and everyone else along a touchline near halfway.
 */
export function stage(
  places: Record<number, readonly [x: number, y: number]>,
  seed = 1,
  homeCoach?: sim.Coach,
) {
  const match = sim.createMatch({ seed, homeCoach })
  const scene = watch(match)
  scene.next('playOn')
  for (const team of [sim.HOME, sim.AWAY]) goTo(match, team, TeamMachine, 'resting')
  for (const eid of sim.PLAYERS) {
    const end = sim.sideOf(eid) === 0 ? -1 : 1
    const [x, y] = places[eid] ?? (sim.isKeeper(eid) ? [52 * end, 0] : [end * (1 + (eid % 11)), -32])
    if (!sim.isKeeper(eid)) goTo(match, eid, OutfielderMachine, 'playing.free.waiting')
    else if (places[eid]) goTo(match, eid, KeeperMachine, 'stopped')
    teleport(match, eid, x, y)
    match.Velocity.x[eid] = match.Velocity.y[eid] = match.Player.pace[eid] = 0
  }
  scene.seen.length = 0
  const toFeet = (eid: number, z = 0) =>
    teleport(match, BALL, match.Position.x[eid], match.Position.y[eid], z)
  return {
    ...scene,
    /** The player strikes the ball from his feet with exactly this velocity. */
    kick(eid: number, [vx, vy, vz = 0]: readonly number[], to = 0): void {
      toFeet(eid)
      match.Velocity.x[BALL] = vx
      match.Velocity.y[BALL] = vy
      match.Velocity.z[BALL] = vz
      announcePass(match, eid, Play.pass, to, 'foot')
      EventQueueSystem(match)
    },
    /** The player has the ball, and does nothing with it. */
    give(eid: number): void {
      toFeet(eid)
      takeControl(match, eid, 'feet')
      EventQueueSystem(match)
    },
  }
}
