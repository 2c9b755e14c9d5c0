export { layoutMachine, type MachineLayout } from './diagram/layout.ts'
