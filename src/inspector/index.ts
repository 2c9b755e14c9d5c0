export type { MachineLayout } from '../diagram/index.ts'
export { layoutMachine } from './diagram/layout-machine.ts'
export { type Inspector, mountInspector } from './mount.ts'
export type { Breakpoint, InspectorOptions } from './session/options.ts'
