// The headless match. It runs in Node and in a browser, and docs/match.md describes it.
//
// Read positions straight from the match, by entity, and never write them:
//   match.Position.x, .y, .z      metres from the centre spot; z is the ball's height
//   match.Velocity.x, .y, .z      m/s
//   match.Player.faceX, .faceY    a unit vector
//   match.Player.booked, .sentOff, .metres, .man (whom he marks), .toX, .toY (where he is going)

export { TEAMS } from '../teams/built-in.ts'
export { FORMATIONS, type Formation, type Role } from '../teams/formations.ts'
export { defineTeam, type PlayerSheet, type TeamSheet } from '../teams/team.ts'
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
} from './events.ts'
export { headless, nameOf } from './headless.ts'
export { createMatch, MACHINES, tickMatch } from './match.ts'
export * as pitch from './pitch.ts'
export { TICK_RATE } from './pitch.ts'
export { CelebrationTree } from './players/celebrating.ts'
export { KeeperMachine } from './players/keeper.ts'
export { OutfielderMachine } from './players/outfielder.ts'
export * from './read.ts'
export { isLive } from './senses.ts'
export {
  AWAY,
  BALL,
  HOME,
  isKeeper,
  JOBS,
  type Match,
  type MatchSetup,
  REFEREE,
  type Side,
  sideOf,
  VIEWER,
} from './world.ts'
