// The entry `bitstate/match`. It runs in Node and in a browser; docs/match.md and docs/coaching.md describe it.

export { getResult, type MatchResult } from './export/result.ts'
export { type Action, logActions, SPADL_COLUMNS, toSpadlRows } from './export/spadl.ts'
export { trackMatch } from './export/tracking.ts'
export { getCoach } from './sim/coaching/consult.ts'
export type { Coach, CoachView, Order, PlayerView } from './sim/coaching/types.ts'
export {
  Act,
  AddedTime,
  Advantage,
  Booking,
  Control,
  Deflection,
  Foul,
  Goal,
  NewPeriod,
  Offside,
  Out,
  Pass,
  PlayOn,
  Save,
  ShootoutKick,
  Shot,
  Steer,
  TakeOn,
  TakeOver,
  Whistle,
  Woodwork,
} from './sim/events.ts'
export { headless, nameOf } from './sim/headless.ts'
export { createMatch, tickMatch } from './sim/match.ts'
export * as pitch from './sim/pitch.ts'
export { TICK_RATE } from './sim/pitch.ts'
export {
  type Clock,
  getCarrier,
  getClock,
  getDirection,
  getJob,
  getOffsideLine,
  getOptions,
  getPhase,
  getPilot,
  getPlayer,
  getShootout,
  getState,
  getStats,
  getTeam,
  isOver,
  type Option,
  type Phase,
  PLAYERS,
  type SideStats,
} from './sim/read.ts'
export { openMatch, recordMatch } from './sim/recording.ts'
export { isLive } from './sim/senses.ts'
export type { MatchOptions } from './sim/setup.ts'
export {
  AWAY,
  BALL,
  HOME,
  isKeeper,
  type Match,
  type MatchSetup,
  REFEREE,
  type Side,
  sideOf,
  VIEWER,
} from './sim/world.ts'
export { TEAMS } from './teams/built-in.ts'
export { parseTeam } from './teams/parse-team.ts'
export { defineTeam, type TeamSheet } from './teams/team.ts'
