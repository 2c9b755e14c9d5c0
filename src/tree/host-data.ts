import type { Host } from '../machine/compile/activity.ts'
import type { Hook } from '../machine/compile/chart.ts'
import { INHERITED, paramsWithin } from '../machine/define/params.ts'
import type { Runtime } from '../machine/run/runtime.ts'
import { isRecord } from '../world/error.ts'

/** What a state gives to the hooks of its tree, under the definition that its machine has now. */
export class HostData {
  /** A frame with this slot has that machine's `context`. */
  readonly slot: number
  private readonly params: unknown
  private readonly byHook = new Map<Hook, unknown>()

  constructor(rt: Runtime, { machine, path }: Host) {
    const store = rt.storeNamed(machine)
    this.slot = store?.slot ?? 0
    this.params = store?.chart.byPath.get(path)?.tree?.host.params
  }

  paramsOf(hook: Hook): unknown {
    if (this.params === undefined) return hook.params
    if (hook.params === undefined) return this.params
    if (!this.byHook.has(hook)) this.byHook.set(hook, this.within(hook.params))
    return this.byHook.get(hook)
  }

  /** The state's params are outside those of every subtree. */
  private within(params: unknown): unknown {
    const outer = isRecord(params) && INHERITED in params ? this.within(params[INHERITED]) : this.params
    return paramsWithin(outer, params)
  }
}
