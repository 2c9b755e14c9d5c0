export { createSceneManager } from './manager.ts'
export type { Scene, SceneLoader, SceneManager, SceneScope } from './scene.ts'
