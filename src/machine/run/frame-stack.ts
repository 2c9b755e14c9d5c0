import type { MachineState } from '../../../components/machine-state.ts'
import type { Simulation } from '../../../components/simulation.ts'
import { type HookScope, NO_CONTEXT, NO_FRAME } from '../../events/channel.ts'
import { BitstateError } from '../../world/error.ts'
import { Batch } from './batch.ts'
import { BATCH, Frame, TRANSITION, WAITING_WORDS } from './frame.ts'
import type { Store } from './store.ts'

/** The step count of a frame in which, or below which, a limit was passed. It takes no more steps. */
const OVERRUN = 1_000_000

/** The work in progress in one world. Hooks call back into the engine, so frames nest. */
export class FrameStack {
  depth = 0
  /** Open `sendNow`, `raise` and `goTo` calls. */
  nested = 0
  readonly batch = new Batch()
  readonly outermost: Frame
  private readonly frames: Frame[]
  private readonly scope: HookScope
  private readonly bySlot: readonly (Store | undefined)[]

  constructor(sim: Simulation, state: MachineState, bySlot: readonly (Store | undefined)[]) {
    this.bySlot = bySlot
    this.outermost = this.newFrame(sim, state)
    this.scope = this.outermost.bus.scope
    this.frames = [this.outermost]
  }

  /** Each ends with `close`, once nothing waits in the frame. */
  open(kind: number, eid: number): Frame {
    const { frames, outermost } = this
    if (this.depth === frames.length) frames.push(this.newFrame(outermost.sim, outermost.state))
    const frame = frames[this.depth++]
    this.scope.frame = frame
    frame.kind = kind
    frame.eid = eid
    frame.slot = frame.row = frame.steps = 0
    return frame
  }

  private newFrame(sim: Simulation, state: MachineState): Frame {
    const frame = new Frame(sim, state)
    for (let slot = 0; slot < this.bySlot.length; slot++) this.bindContext(frame, slot)
    return frame
  }

  /** To be called when a store takes or leaves a slot. */
  slotChanged(slot: number): void {
    for (const frame of this.frames) this.bindContext(frame, slot)
  }

  /** Gives the frame its view of the context in that slot, so that a hook only has to fetch it. */
  private bindContext(frame: Frame, slot: number): void {
    frame.contexts[slot] = this.bySlot[slot]?.context?.newView(frame) ?? NO_CONTEXT
  }

  /** Puts one machine of an entity in mid-transition. */
  openOn(store: Store, eid: number): Frame {
    const frame = this.open(TRANSITION, eid)
    frame.turnTo(store.slot, store.rowOf(eid))
    return frame
  }

  close(): void {
    this.scope.frame = --this.depth === 0 ? NO_FRAME : this.innermost
  }

  /** One must be open. */
  get innermost(): Frame {
    return this.frames[this.depth - 1]
  }

  /** The open frames in which this machine of this entity is being worked on. */
  on(store: Store, eid: number): Frame[] {
    return this.frames.filter((frame, i) => i < this.depth && frame.eid === eid && frame.slot === store.slot)
  }

  /** The outermost frame in which the entity is in mid-transition. */
  transitionOf(eid: number): Frame | null {
    for (let i = 0; i < this.depth; i++) {
      const frame = this.frames[i]
      if (frame.eid === eid && frame.kind === TRANSITION) return frame
    }
    return null
  }

  /** The frame in which an event that the entity raises has to wait, if any. Updates are always outermost. */
  holderOf(eid: number): Frame | null {
    if (this.depth === 0) return null
    const { outermost } = this
    const frame = this.depth > 1 ? this.transitionOf(eid) : null
    if (frame !== null) return frame
    return (outermost.kind === BATCH ? this.batch.includes(eid) : outermost.eid === eid) ? outermost : null
  }

  /** Stops the work in progress on one machine of one entity. Its exits can still be resumed. */
  abandon(store: Store, eid: number): void {
    for (let i = 0; i < this.depth; i++) {
      const frame = this.frames[i]
      if (frame.eid === eid && frame.slot === store.slot) frame.abandoned = true
    }
  }

  /** The row is about to be freed. A machine that is started again must get nothing that waits for this one. */
  dropRow(store: Store, eid: number, row: number): void {
    this.abandon(store, eid)
    for (let i = 0; i < this.depth; i++) {
      const frame = this.frames[i]
      if (frame.eid !== eid) continue
      if (frame.slot === store.slot) frame.exiting = 0
      const { laterRows, waiting, bus } = frame
      for (let j = 0; j < laterRows.length; j++) if (laterRows[j] === row) laterRows[j] = 0
      for (let at = frame.waitingAt; at < frame.waitingEnd; at += WAITING_WORDS) {
        if (bus.channels[waiting[at]].local?.machine === store.chart.id) waiting[at + 2] = 0
      }
    }
  }

  forget(eid: number): void {
    for (let i = 0; i < this.depth; i++) if (this.frames[i].eid === eid) this.frames[i].eid = 0
  }

  get isOverrun(): boolean {
    return this.depth > 0 && this.innermost.kind === TRANSITION && this.innermost.steps >= OVERRUN
  }

  /** Ends every open transition's steps. Ending only the innermost would let a runaway that branches go on. */
  overrun(): void {
    for (let i = 0; i < this.depth; i++)
      if (this.frames[i].kind === TRANSITION) this.frames[i].steps = OVERRUN
  }

  /** Throws for a call that is nested too deep, and ends the transitions that it is in. */
  refuseNested(call: string, limit: string, remedy: string): never {
    const where = this.isOverrun ? 'calls that have passed a limit' : limit
    this.overrun()
    throw new BitstateError(`${call} is inside ${where}. ${remedy}.`)
  }
}
