import type { About, SceneEntry } from './app/entry.ts'

export const DEFAULT_SCENE = 'match'

const abouts = import.meta.glob<About>('./*/about.ts', { eager: true, import: 'about' })
const views = import.meta.glob<Awaited<ReturnType<SceneEntry['load']>>>('./*/view/index.ts')

/** Every folder here that has an about.ts, in menu order. A scene's view is fetched when it is first opened. */
export const SCENES: readonly SceneEntry[] = Object.entries(abouts)
  .map(([path, about]) => {
    const name = path.split('/')[1]
    const missing = () => Promise.reject(new Error(`scenes/${name}/view/index.ts is missing.`))
    return { ...about, name, load: views[`./${name}/view/index.ts`] ?? missing }
  })
  .sort((a, b) => a.order - b.order)
