// What calibration keeps of one match.
import {
  type Action,
  getPlayer,
  getResult,
  isKeeper,
  logActions,
  type Match,
  pitch,
  sideOf,
} from 'bitstate/match'
import { watchMovement } from './movement.ts'

const { HALF_LENGTH, HALF_WIDTH, inBox, length, toGoal } = pitch

const QUICK_SECONDS = 1.5
const LONG_MOVE_PASSES = 10

export const sum = (values: readonly number[]) => values.reduce((total, value) => total + value, 0)

const isPass = ({ type, restart }: Action) => (type === 'pass' || type === 'cross') && restart === 'none'
const isComplete = ({ result }: Action) => result === 'success'

/** A move ends at a failed pass, a restart, or any action that an opponent succeeds in. */
function countLongMoves(actions: readonly Action[]): number {
  let moves = 0
  let passes = 0
  let side = 0
  for (const action of actions) {
    const isOurs = sideOf(action.player) === side
    if (action.restart !== 'none' || (!isOurs && isComplete(action))) {
      passes = 0
      side = sideOf(action.player)
    }
    if (!isPass(action)) continue
    passes = isComplete(action) ? passes + 1 : 0
    if (passes === LONG_MOVE_PASSES) moves++
  }
  return moves
}

function countActions(match: Match, actions: readonly Action[]) {
  const passes = actions.filter(isPass)
  const crosses = passes.filter(({ type }) => type === 'cross')
  const shots = actions.filter(({ type }) => type.startsWith('shot'))
  const spots = shots.map(({ player, start }) => ({
    u: (start.x - HALF_LENGTH) * (sideOf(player) === 0 ? 1 : -1),
    v: start.y - HALF_WIDTH,
  }))
  const isQuick = ({ period, seconds }: Action, i: number) =>
    period === passes[i - 1]?.period && seconds - passes[i - 1].seconds <= QUICK_SECONDS
  return {
    passMetres: sum(
      passes.filter(isComplete).map(({ start, end }) => length(end.x - start.x, end.y - start.y)),
    ),
    shotMetres: sum(spots.map(({ u, v }) => toGoal(u, v))),
    shotsInBox: spots.filter(({ u, v }) => inBox(u, v)).length,
    penaltyGoals: shots.filter((shot) => shot.type === 'shot_penalty' && isComplete(shot)).length,
    quickPasses: passes.filter(isQuick).length,
    centralPasses: passes.filter(({ start }) => Math.abs(start.y - HALF_WIDTH) <= HALF_WIDTH / 3).length,
    keeperPasses: passes.filter(({ player }) => isKeeper(player)).length,
    longMoves: countLongMoves(actions),
    crosses: crosses.length,
    crossesCompleted: crosses.filter(isComplete).length,
    defenderShots: shots.filter(({ player }) => getPlayer(match, player).role === 'defender').length,
  }
}

/** Call `afterTick` after every tick, and `summarise` at the end. */
export function watchMatch(match: Match) {
  const actions = logActions(match)
  const movement = watchMovement(match)
  return {
    afterTick: movement.sample,
    summarise: () => ({
      ...getResult(match),
      ...countActions(match, actions),
      movement: movement.summarise(),
    }),
  }
}

export type Sample = ReturnType<ReturnType<typeof watchMatch>['summarise']>
