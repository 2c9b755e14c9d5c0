export {
  addCollider,
  type ColliderOptions,
  isTouching,
  removeCollider,
  teleport,
} from './src/collision/colliders.ts'
export { addCollision, type CollisionOptions } from './src/collision/collision.ts'
export { ContactBegin, ContactEnd } from './src/collision/events.ts'
export { exp, log } from './src/math/exponential.ts'
export { atan2, cos, sin } from './src/math/trigonometry.ts'
export { addMovement, type MovementOptions } from './src/movement/movement.ts'
export type { Vectors } from './src/movement/vectors.ts'
export { createSceneManager } from './src/scenes/manager.ts'
export type { Scene, SceneLoader, SceneManager, SceneScope } from './src/scenes/scene.ts'
export { CollisionSystem } from './systems/collision-system.ts'
export { MovementSystem } from './systems/movement-system.ts'
