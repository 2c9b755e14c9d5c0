import type { World } from 'bitecs'
import { startTrace } from 'bitstate'

/** About ten seconds of the swarm as it opens, and many minutes of any other scene. */
const TRACE_ENTRIES = 100_000

/** Every scene is traced from its start, so that "why" has an answer as soon as the inspector opens. */
export const traceScene = (world: World): void => startTrace(world, { capacity: TRACE_ENTRIES })
