export type {
  Action,
  Guard,
  Implementations,
  Machine,
  MachineConfig,
  StateConfig,
  TransitionConfig,
} from '../types.ts'
export { defineMachine } from './define.ts'
export { provide } from './provide.ts'
