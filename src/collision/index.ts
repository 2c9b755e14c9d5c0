export { addCollider, type ColliderOptions, isTouching, removeCollider, teleport } from './colliders.ts'
export { addCollision, type CollisionOptions } from './collision.ts'
export { ContactBegin, ContactEnd } from './events.ts'
