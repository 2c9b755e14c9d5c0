export {
  addCollider,
  type ColliderOptions,
  isTouching,
  removeCollider,
  teleport,
} from './src/collision/colliders.ts'
export { addCollision, type CollisionOptions } from './src/collision/collision.ts'
export { ContactBegin, ContactEnd } from './src/collision/events.ts'
export { defineEvent, type EventDefinition, type EventOf } from './src/events/define.ts'
export { cancel, countDeadLetters, publish, send, subscribe } from './src/events/send.ts'
export { defineMachine } from './src/machine/define.ts'
export { addMachine, despawn, removeMachine } from './src/machine/lifecycle.ts'
export { goTo, raise, sendNow } from './src/machine/raise.ts'
export { entitiesIn, getStates, isIn, timeInState } from './src/machine/read.ts'
export type {
  Action,
  Guard,
  Implementations,
  Machine,
  MachineConfig,
  StateConfig,
  TransitionConfig,
} from './src/machine/types.ts'
export { exp, log } from './src/math/exponential.ts'
export { random } from './src/math/random.ts'
export { atan2, cos, sin } from './src/math/trigonometry.ts'
export { addMovement, type MovementOptions } from './src/movement/movement.ts'
export type { Vectors } from './src/movement/vectors.ts'
export * from './src/replay/index.ts'
export { createSceneManager } from './src/scenes/manager.ts'
export type { Scene, SceneLoader, SceneManager, SceneScope } from './src/scenes/scene.ts'
export * from './src/snapshot/index.ts'
export * from './src/trace/index.ts'
export * from './src/tree/index.ts'
export { BitstateError } from './src/world/error.ts'
export { queryInOrder } from './src/world/query-in-order.ts'
export { addSimulation, type SimulationOptions } from './src/world/simulation.ts'
export { getTick, getTickRate } from './src/world/time.ts'
export { BehaviorTreeSystem } from './systems/behavior-tree-system.ts'
export { ClockSystem } from './systems/clock-system.ts'
export { CollisionSystem } from './systems/collision-system.ts'
export { EventQueueSystem } from './systems/event-queue-system.ts'
export { MovementSystem } from './systems/movement-system.ts'
export { StateSystem } from './systems/state-system.ts'
export { type AdvanceOptions, advance, step } from './systems/step.ts'
