export type { ColliderOptions } from './collider-options.ts'
export { addCollider, isTouching, removeCollider, teleport } from './colliders.ts'
export { addCollision, type CollisionOptions } from './collision.ts'
export { ContactBegin, ContactEnd, Crushed } from './events.ts'
export {
  type ConeOptions,
  type NearestHit,
  type QueryOptions,
  queryCone,
  queryNearest,
  queryRadius,
  type RayHit,
  raycast,
} from './queries.ts'
