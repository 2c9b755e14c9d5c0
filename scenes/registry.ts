import type { SceneEntry } from './app/entry.ts'

export const DEFAULT_SCENE = 'match'

/** In menu order. A scene's code is fetched when it is first opened. */
export const SCENES: readonly SceneEntry[] = [
  {
    name: 'swarm',
    title: 'Swarm',
    blurb:
      'Up to 200,000 foragers scout, feed, carry food home and rest, each coloured by its state. ' +
      'One updateAll call moves everyone in a state, and one particle container draws them all.',
    load: () => import('./swarm/view/index.ts'),
  },
]
