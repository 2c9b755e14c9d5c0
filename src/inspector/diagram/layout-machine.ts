import { graphOf, layoutGraph, type MachineLayout } from '../../diagram/index.ts'
import type { Machine } from '../../machine/types.ts'

/**
 * Lays a machine out as nested boxes, arrows and labels. It touches no DOM. The first call loads elkjs, which must
 * be installed. Text is measured as monospace: titles at 13 px, notes and labels at 11 px on lines of 14 px.
 */
export const layoutMachine = async (machine: Machine): Promise<MachineLayout> =>
  layoutGraph(graphOf(machine, 'layoutMachine'))
