// A player who is told to can play the ball as it reaches him, without controlling it.
import { random } from 'bitstate'
import { adopt } from '../choices/choose.ts'
import { canObey, offerOrder } from '../choices/ordered.ts'
import { isPiloted } from '../viewer.ts'
import { BALL, type Match, OnBall, Play, teamOf } from '../world.ts'
import { strikePass, strikeShot } from './kicking.ts'
import { cleanTouch, judgeApproach, miscontrol } from './receiving.ts'

/** Metres. A higher ball has to be brought down first. */
const HIGHEST_PASS = 0.6
const HIGHEST_VOLLEY = 1.2
/** What a kick's error is multiplied by when the ball is moving. */
const FIRST_TIME_ERROR = 1.3

export function playsFirstTime(world: Match, eid: number): boolean {
  if (!world.OnBall.firstTime[eid] || !canObey(world, eid) || isPiloted(world, eid)) return false
  const highest = world.OnBall.type[eid] === OnBall.shoot ? HIGHEST_VOLLEY : HIGHEST_PASS
  return judgeApproach(world, eid).height <= highest
}

/** It needs as clean a touch as controlling the ball does. */
export function playFirstTime(world: Match, eid: number): void {
  if (random(world, eid) >= cleanTouch(world, eid)) {
    miscontrol(world, eid)
    return
  }
  offerOrder(world, eid, teamOf(eid))
  adopt(world, 0)
  const strike = world.Plan.play[BALL] === Play.shot ? strikeShot : strikePass
  strike(world, eid, FIRST_TIME_ERROR)
}
