// A coach whose team keeps the ball: it plays through the middle and through its keeper, moves the ball on first
// time, crosses only to a man with room, and brings its defenders into the attack.
//
// His machines run in a small world of his own. They decide afresh at each look, from the view alone, so a match
// that is rolled back plays the same way again.
import { addEntity, createWorld } from 'bitecs'
import { addMachine, addSimulation, sendNow } from 'bitstate'
import { type Coach, type CoachView, PLAYERS } from 'bitstate/match'
import { type Board, Look } from './board.ts'
import { DutyMachine } from './duties.ts'
import { PlayMachine } from './plays.ts'
import { aimSetPiece } from './set-pieces.ts'

function createBoard(view: CoachView): Board {
  const board: Board = createWorld({ view, orders: [], choices: [] })
  addSimulation(board)
  // A new world numbers its entities from 1, as the match does its players.
  for (const _ of PLAYERS) addEntity(board)
  for (const { id } of view.us) {
    addMachine(board, id, DutyMachine)
    addMachine(board, id, PlayMachine)
  }
  return board
}

const patient: Coach<{ board: Board }> = {
  name: 'patient',
  think(view, memory) {
    if (view.phase !== 'live') return aimSetPiece(view)
    memory.board ??= createBoard(view)
    const { board } = memory
    board.view = view
    board.orders = []
    for (const { id } of view.us) sendNow(board, id, Look)
    return board.orders
  },
}

export default patient
