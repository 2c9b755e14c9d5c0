export { layoutMachine, type MachineLayout } from './diagram/layout.ts'
export { type Inspector, mountInspector } from './mount.ts'
export type { InspectorOptions } from './options.ts'
