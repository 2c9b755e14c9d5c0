import { ContactBegin, defineEvent } from 'bitstate'

// Positions are pitch metres. `side` is 0 for home and 1 for away.

// Published: what anyone watching would see. Each touch of the ball is exactly one of the first four.

/** `kind`: pass, through, cross or clearance. `restart` is 'none' in open play. `body`: foot, head or hands. */
export const Pass = defineEvent('pass', {
  player: 'entity',
  to: 'entity',
  kind: 'string',
  restart: 'string',
  body: 'string',
  x: 'number',
  y: 'number',
})
/** `xg` is how often real shots from there score. It has no part in what becomes of this one. */
export const Shot = defineEvent('shot', {
  player: 'entity',
  restart: 'string',
  body: 'string',
  xg: 'number',
  x: 'number',
  y: 'number',
})
/** A player has the ball. `how`: feet, tackle, catch (of a shot on target), claim or pickUp. */
export const Control = defineEvent('control', { player: 'entity', how: 'string', x: 'number', y: 'number' })
/** The ball came off a player. `how`: block, miscontrol, tackle, parry (of a shot on target) or punch. */
export const Deflection = defineEvent('deflection', {
  player: 'entity',
  how: 'string',
  x: 'number',
  y: 'number',
})
/** A keeper stopped a shot on target. */
export const Save = defineEvent('save', { player: 'entity', shooter: 'entity', held: 'boolean' })
/** The ball hit a post or the bar. `player` sent it there. */
export const Woodwork = defineEvent('woodwork', { player: 'entity', x: 'number', y: 'number' })
/** The carrier rode a tackle. */
export const TakeOn = defineEvent('takeOn', { player: 'entity', beaten: 'entity', x: 'number', y: 'number' })
/** The ball has left the pitch. */
export const Out = defineEvent('out', { x: 'number', y: 'number' })
/** `side` is the one whose score goes up. Kicks of a shoot-out are `ShootoutKick`s instead. */
export const Goal = defineEvent('goal', {
  player: 'entity',
  side: 'number',
  own: 'boolean',
  x: 'number',
  y: 'number',
})
/** The flag is up for `player`. */
export const Offside = defineEvent('offside', { player: 'entity', x: 'number', y: 'number' })
/** A foul that the referee stops play for. */
export const Foul = defineEvent('foul', { player: 'entity', victim: 'entity', x: 'number', y: 'number' })
/** A foul that he lets go for now. A `Foul` follows if the advantage comes to nothing. */
export const Advantage = defineEvent('advantage', { player: 'entity', victim: 'entity' })
/** `card`: yellow, secondYellow or red. `late`: for a foul that the referee let go, so no `Foul` came before. */
export const Booking = defineEvent('booking', { player: 'entity', card: 'string', late: 'boolean' })
/** Play has stopped, and `side` will restart it from x, y. `restart` is one of `RESTARTS`. */
export const Whistle = defineEvent('whistle', { restart: 'string', side: 'number', x: 'number', y: 'number' })
/** The restart has been taken and the ball is live. */
export const PlayOn = defineEvent('playOn')
/** The board is shown, at the end of a half's regular time. */
export const AddedTime = defineEvent('addedTime', { minutes: 'number' })
/** `period` is one of `PERIODS`. */
export const NewPeriod = defineEvent('period', { period: 'string' })
/** A kick of the shoot-out is over. */
export const ShootoutKick = defineEvent('shootoutKick', { player: 'entity', scored: 'boolean' })

// From a team to one of its players.

export const Hold = defineEvent('hold')
export const Support = defineEvent('support')
export const Run = defineEvent('run')
export const Mark = defineEvent('mark')
export const Cover = defineEvent('cover')
export const Press = defineEvent('press')
export const Chase = defineEvent('chase')
export const Obey = defineEvent('obey')
export const Place = defineEvent('place', { x: 'number', y: 'number' })
export const Take = defineEvent('take')

// Between players, the ball and the officials.

export const Lunge = defineEvent('lunge')
export const Dispossessed = defineEvent('dispossessed')
export const Tripped = defineEvent('tripped')
/** The sender has fouled `victim`. `force` runs from 0 (a nudge) to about 1 (dangerous). */
export const Challenge = defineEvent('challenge', { victim: 'entity', force: 'number', down: 'boolean' })
/** The sender is about to play the ball from an offside position. */
export const Interference = defineEvent('interference')
export const Netted = defineEvent('netted')
export const Signal = defineEvent('signal')
export const Dismissal = defineEvent('dismissal')

// A coach's inputs, sent to his team. Recordings hold them, so their names and fields are a stored format.
// Points are in the team's frame, and the type 'none' withdraws an order.

export const OffBallOrder = defineEvent('offBallOrder', {
  player: 'number',
  type: 'string',
  opponent: 'number',
  u: 'number',
  v: 'number',
  speed: 'number',
})
/** Unless it is `aimed` at u, v, a pass goes to its man. `height`: any, ground or air. A speed of 0 is his choice. */
export const OnBallOrder = defineEvent('onBallOrder', {
  player: 'number',
  type: 'string',
  to: 'number',
  aimed: 'boolean',
  u: 'number',
  v: 'number',
  speed: 'number',
  height: 'string',
  firstTime: 'boolean',
})

// The viewer's inputs. Send them to VIEWER.

/** Takes over an outfield player; 0 hands him back. With `follow`, control moves with the team's ball. */
export const TakeOver = defineEvent('takeOver', { player: 'entity', follow: 'boolean' })
/** The direction held, in pitch axes; 0, 0 to stand. It lasts until the next `Steer`. */
export const Steer = defineEvent('steer', { x: 'number', y: 'number', sprint: 'boolean' })
/** `action`: pass, lob or shoot. Without the ball, any of them is a tackle. */
export const Act = defineEvent('act', { action: 'string' })

/** What outfield players and keepers both answer to. */
export const PLAYER_EVENTS = [
  ContactBegin,
  Hold,
  Chase,
  Obey,
  Place,
  Take,
  Signal,
  Lunge,
  Dispossessed,
  Tripped,
  Act,
  Goal,
  Whistle,
  PlayOn,
  NewPeriod,
  ShootoutKick,
] as const
