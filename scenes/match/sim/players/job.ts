import { getTick } from 'bitstate'
import { type Match, SQUAD } from '../world.ts'

type Task = (world: Match, eid: number) => void

/** An entry action that shows the team, and the viewer, what the player is doing. */
export const takeJob =
  (job: number): Task =>
  (world, eid) => {
    world.Player.job[eid] = job
  }

/** A state in which a player does `task` on entry, and then every so many ticks, staggered as in `thinks`. */
export function doing(job: number, task: Task, everyTicks: number) {
  return {
    entry: [takeJob(job), task],
    updateAll(world: Match, eids: Uint32Array): void {
      const tick = getTick(world)
      for (let i = 0; i < eids.length; i++) {
        if ((tick + (eids[i] % SQUAD)) % everyTicks === 0) task(world, eids[i])
      }
    },
  } as const
}
