export { type CrowdOptions, createCrowd } from './crowd.ts'
export { createSprites, type SpriteOptions } from './sprites.ts'
export type { EntityView, ViewOptions } from './view.ts'
