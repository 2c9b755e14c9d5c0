import type { Headless } from '../../scenes/common/sim/headless.ts'

/** In menu order. A scene is loaded only when it is run, so that other commands start quickly. */
export const SCENES = new Map<string, () => Promise<{ headless: Headless }>>([
  ['match', () => import('bitstate/match')],
  ['penalty', () => import('../../scenes/penalty/sim/index.ts')],
  ['household', () => import('../../scenes/household/sim/index.ts')],
  ['hunters', () => import('../../scenes/hunters/sim/index.ts')],
  ['chance', () => import('../../scenes/chance/sim/index.ts')],
  ['door', () => import('../../scenes/door/sim/index.ts')],
  ['swarm', () => import('../../scenes/swarm/sim/index.ts')],
  ['wiring', () => import('../../scenes/wiring/sim/index.ts')],
])
