import { type EventDefinition, type EventOf, subscribe } from 'bitstate'
import * as sim from 'bitstate/match'

/** Something that happened, in words. */
export interface Remark {
  readonly kind: 'goal' | 'yellow' | 'red' | 'chance' | 'whistle' | 'period'
  readonly headline: string
  readonly detail: string
  readonly side?: sim.Side
  readonly scorer?: string
}

export const RESTART_NAMES: Readonly<Record<string, string>> = {
  kickOff: 'Kick-off',
  throwIn: 'Throw-in',
  goalKick: 'Goal kick',
  corner: 'Corner',
  freeKick: 'Free kick',
  indirectFreeKick: 'Indirect free kick',
  penalty: 'Penalty',
}

const PERIOD_NAMES: Readonly<Record<string, string>> = {
  halfTime: 'Half time',
  secondHalf: 'Second half',
  shootout: 'Penalty shoot-out',
  fullTime: 'Full time',
}

const CARD_NAMES: Readonly<Record<string, string>> = {
  yellow: 'Yellow card',
  secondYellow: 'Second yellow',
  red: 'Red card',
}

/** "Redbridge 2–1 Bluewater", with the shoot-out after it if there is one. */
export function scoreLine(match: sim.Match): string {
  const [home, away] = ([0, 1] as const).map((side) => ({
    name: sim.getTeam(match, side).name,
    goals: sim.getStats(match, side).goals,
  }))
  const kicks = sim.getShootout(match)
  const penalties = kicks && kicks.home + kicks.away > 0 ? ` (${kicks.home}–${kicks.away} on penalties)` : ''
  return `${home.name} ${home.goals}–${away.goals} ${away.name}${penalties}`
}

/** Calls `say` for each published event that a match report would mention. */
export function commentate(match: sim.Match, say: (remark: Remark) => void): void {
  const name = (eid: number) => sim.getPlayer(match, eid).name
  const by = (eid: number, kind: Remark['kind'], headline: string, detail = name(eid)) =>
    say({ kind, headline, detail, side: sim.sideOf(eid) })
  const on = <E extends EventDefinition>(event: E, hear: (data: EventOf<E>['data']) => void) =>
    subscribe(match, event, (_, { data }) => hear(data))

  on(sim.Goal, ({ player, side, own }) => {
    const scorer = `${name(player)}${own ? ' (own goal)' : ''}`
    const detail = `${scorer} · ${scoreLine(match)}`
    say({ kind: 'goal', headline: 'Goal!', detail, scorer, side: side === 0 ? 0 : 1 })
  })
  on(sim.Shot, ({ player, body, restart, x, y }) => {
    if (sim.getShootout(match)) return
    if (restart === 'penalty') return by(player, 'chance', 'Shot', `${name(player)}, from the spot`)
    const goalX = sim.pitch.HALF_LENGTH * sim.getDirection(match, sim.sideOf(player))
    const metres = Math.round(Math.hypot(goalX - x, y))
    by(player, 'chance', body === 'head' ? 'Header' : 'Shot', `${name(player)}, from ${metres} m`)
  })
  on(sim.Save, ({ player, held }) =>
    by(player, 'chance', 'Save', `${name(player)} ${held ? 'holds it' : 'parries'}`),
  )
  on(sim.Woodwork, ({ player }) => by(player, 'chance', 'Off the woodwork'))
  on(sim.Offside, ({ player }) => by(player, 'whistle', 'Offside'))
  on(sim.Foul, ({ player, victim }) => by(player, 'whistle', 'Foul', `${name(player)} on ${name(victim)}`))
  on(sim.Advantage, ({ victim }) => by(victim, 'chance', 'Advantage', `${name(victim)} was fouled`))
  on(sim.Booking, ({ player, card }) => by(player, card === 'yellow' ? 'yellow' : 'red', CARD_NAMES[card]))
  on(sim.ShootoutKick, ({ player, scored }) => by(player, 'whistle', scored ? 'Scored' : 'Missed'))
  on(sim.Whistle, (data) => {
    if ((data.restart !== 'corner' && data.restart !== 'penalty') || sim.getShootout(match)) return
    const side = data.side === 0 ? 0 : 1
    say({
      kind: 'whistle',
      headline: RESTART_NAMES[data.restart],
      detail: sim.getTeam(match, side).name,
      side,
    })
  })
  on(sim.AddedTime, ({ minutes }) =>
    say({ kind: 'period', headline: 'Added time', detail: `${minutes} min` }),
  )
  on(sim.NewPeriod, ({ period }) => {
    const isFirst = period === 'firstHalf'
    const formations = ([0, 1] as const)
      .map((side) => sim.getTeam(match, side))
      .map((team) => `${team.name} (${team.formation})`)
    const detail = isFirst ? formations.join(' v ') : scoreLine(match)
    say({ kind: 'period', headline: isFirst ? 'First half' : PERIOD_NAMES[period], detail })
  })
}
