import { startApp } from './app/app.ts'
import { DEFAULT_SCENE, SCENES } from './registry.ts'

/** Exported so that browser tests, or a person at the console, can reach the running world. */
export const app = startApp(document.body, SCENES, DEFAULT_SCENE)
