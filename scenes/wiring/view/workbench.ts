// The designer's edits, and what the canvas shows. An edit changes the draft's text, which the world then takes. The
// canvas shows the world's wiring, so it follows a rewind too.
import { getTick, onTrace } from 'bitstate'
import {
  applyWiring,
  BUILT_IN_KINDS,
  editFile,
  FileError,
  findNode,
  getWiring,
  loadWiring,
  type NodeKind,
  readPort,
  type Wiring,
  writeWiring,
} from 'bitstate/authoring'
import { isStored, messageOf, StoredDraft } from 'bitstate/editor'
import { FIRST_WIRING } from '../sim/first-wiring.ts'
import { KINDS } from '../sim/fixtures.ts'
import type { Courtyard } from '../sim/world.ts'
import { editsBetween, isSame, type Wire } from './edits.ts'

export type Point = readonly number[]

/** How long a pulse stays lit, in ticks. */
const FLASH_TICKS = 20
/** Nodes that a file gives no place are set out in rows under the rest. In canvas pixels. */
const GRID = { columns: 5, width: 210, height: 130 }
const GAME_KINDS = Object.values(KINDS)
const DRAFT_KEY = 'wiring/courtyard'
const FIRST_TEXT = writeWiring({
  ...FIRST_WIRING,
  // With these, `bitstate check` knows the ports of an exported file.
  kinds: Object.fromEntries(GAME_KINDS.map(({ name, inputs, outputs }) => [name, { inputs, outputs }])),
})

export const kindNamed = (name: string) =>
  [...GAME_KINDS, ...BUILT_IN_KINDS].find((kind) => kind.name === name) as NodeKind

/** A node's name may hold dots, and a port's may not. */
export function splitEnd(end: string): [node: string, port: string] {
  const dot = end.lastIndexOf('.')
  return [end.slice(0, dot), end.slice(dot + 1)]
}

export class Workbench {
  /** A new object after each change. Every node has its `at`. */
  wiring: Wiring = FIRST_WIRING
  /** The outcome of the last edit. */
  status = { text: '', isRefusal: false }
  readonly draft = new StoredDraft(DRAFT_KEY, FIRST_TEXT)
  private link: { world: Courtyard; onChange(): void; stops: (() => void)[] } | undefined
  private readonly places = new Map<string, Point>()
  private readonly listeners = new Set<() => void>()
  /** The tick of the last signal at each `eid.port`. */
  private readonly signalled = new Map<string, number>()
  private shown = ''

  /** `onChange` is called after each change of the world. */
  constructor(world: Courtyard, onChange: () => void) {
    const stopListening = onTrace(world, (_, { message, tick }) => {
      if (message?.event !== 'wiring.signal') return
      this.signalled.set(`${message.sender}.${message.data.output}`, tick)
      this.signalled.set(`${message.receiver}.${message.data.input}`, tick)
    })
    const stopWatching = this.draft.watch(() => this.follow('Changed in another tab.'))
    this.link = { world, onChange, stops: [stopListening, stopWatching] }
    this.adopt(FIRST_TEXT)
    this.follow('')
  }

  /** Lets go of the world, since the last canvas stays reachable after it is unmounted, and with it this object. */
  close(): void {
    for (const stop of this.link?.stops ?? []) stop()
    this.link = undefined
  }

  private get world(): Courtyard {
    if (!this.link) throw new Error('The wiring scene has ended.')
    return this.link.world
  }

  readonly subscribe = (listener: () => void) => {
    this.listeners.add(listener)
    return () => void this.listeners.delete(listener)
  }

  get isChanged(): boolean {
    return this.draft.text !== FIRST_TEXT
  }

  /** Call once a frame. */
  refresh(): void {
    const { kinds, nodes, wires } = getWiring(this.world)
    const text = JSON.stringify([nodes, wires])
    if (text !== this.shown) {
      this.shown = text
      this.placeAll(Object.keys(nodes))
      const placed = Object.entries(nodes).map(([name, node]) => [
        name,
        { ...node, at: this.places.get(name) },
      ])
      this.wiring = { kinds, nodes: Object.fromEntries(placed), wires }
    }
    for (const listener of this.listeners) listener()
  }

  /** A port's level, with true as 1. A pulse is 1 for a moment after it has passed. */
  level(name: string, port: string): number {
    const eid = this.link ? findNode(this.world, name) : 0
    const node = Object.hasOwn(this.wiring.nodes, name) && this.wiring.nodes[name]
    if (eid === 0 || !node) return 0
    const { inputs, outputs } = kindNamed(node.kind)
    const type = outputs[port] ?? inputs[port]
    if (type !== 'pulse') return type ? Number(readPort(this.world, eid, port)) : 0
    const age = getTick(this.world) - (this.signalled.get(`${eid}.${port}`) ?? -FLASH_TICKS)
    return Number(age >= 0 && age < FLASH_TICKS)
  }

  say(text: string, isRefusal = false): void {
    this.status = { text, isRefusal }
    this.refresh()
  }

  /** A level input takes one wire, so the new one replaces any that it has. `moved` is a wire dragged by its end. */
  join(wire: Wire, moved?: Wire): void {
    const [name, port] = splitEnd(wire.to)
    const takesMany = kindNamed(this.wiring.nodes[name].kind).inputs[port] === 'pulse'
    const others = this.wiring.wires.filter((old) => !isSame(old, wire) && !(moved && isSame(old, moved)))
    const replaced = takesMany ? undefined : others.find(({ to }) => to === wire.to)
    this.edit(
      { wires: [...others.filter((old) => old !== replaced), wire] },
      `Wired ${wire.from} to ${wire.to}${replaced ? `, in place of ${replaced.from}` : ''}.`,
    )
  }

  remove(names: readonly string[], cut: readonly Wire[]): void {
    const nodes = Object.entries(this.wiring.nodes).filter(([name]) => !names.includes(name))
    const isLoose = ({ from, to }: Wire) => [from, to].some((end) => names.includes(splitEnd(end)[0]))
    const wires = this.wiring.wires.filter(
      (wire) => !isLoose(wire) && !cut.some((each) => isSame(each, wire)),
    )
    const gone = names.length > 0 ? names : cut.map(({ from, to }) => `the wire from ${from} to ${to}`)
    this.edit({ nodes: Object.fromEntries(nodes), wires }, `Deleted ${gone.join(', ')}.`)
  }

  add(kind: string, at: Point): void {
    let number = 1
    while (findNode(this.world, `${kind}${number}`) !== 0) number++
    const name = `${kind}${number}`
    this.edit({ nodes: { ...this.wiring.nodes, [name]: { kind, at } } }, `Added ${name}.`)
  }

  set(name: string, setting: string, value: string | number): void {
    const { nodes } = this.wiring
    if (nodes[name][setting] === value) return
    const changed = { ...nodes, [name]: { ...nodes[name], [setting]: value } }
    this.edit({ nodes: changed }, `Set ${setting} of ${name} to ${value}.`)
  }

  move(moves: readonly [name: string, at: Point][]): void {
    const { nodes } = this.wiring
    const moved = moves.map(([name, at]) => [name, { ...nodes[name], at }])
    this.edit(
      { nodes: { ...nodes, ...Object.fromEntries(moved) } },
      `Moved ${moves.map(([name]) => name).join(', ')}.`,
    )
  }

  step(direction: 'undo' | 'redo'): void {
    if (this.draft.step(direction)) this.follow(direction === 'undo' ? 'Undone.' : 'Redone.')
  }

  revert(): void {
    this.open(FIRST_TEXT, 'the first wiring', 'Back to the first wiring. Undo brings yours back.')
  }

  /** Throws, having changed nothing, if the text has a mistake. */
  open(text: string, file: string, done: string): void {
    this.adopt(text, file)
    this.draft.set(text)
    const isKept = isStored(DRAFT_KEY)
    this.say(isKept ? done : `${done} This browser cannot store the draft. Export it to keep it.`, !isKept)
  }

  /** An edit is checked as a file is, so the reason for a refusal is the engine's own. */
  private edit(change: Partial<Wiring>, done: string): void {
    const { text } = this.draft
    try {
      const edits = editsBetween(loadWiring(text, { kinds: GAME_KINDS }), this.wiring, {
        ...this.wiring,
        ...change,
      })
      this.open(editFile(text, edits), 'an edit', done)
    } catch (error) {
      if (!(error instanceof FileError)) throw error
      this.say(`Refused: ${error.problems[0].message}`, true)
    }
  }

  /** Runs the draft as it stands. One that no longer fits the courtyard is kept, to be exported and mended. */
  private follow(done: string): void {
    try {
      this.adopt(this.draft.text, 'the draft')
      this.say(done)
    } catch (error) {
      this.say(`The draft cannot run. Export it to mend it, or press Revert. ${messageOf(error)}`, true)
    }
  }

  private adopt(text: string, file?: string): void {
    const wiring = loadWiring(text, { kinds: GAME_KINDS, file })
    applyWiring(this.world, wiring)
    for (const [name, { at }] of Object.entries(wiring.nodes)) if (at) this.places.set(name, at)
    this.shown = ''
    this.refresh()
    this.link?.onChange()
  }

  private placeAll(names: readonly string[]): void {
    const lowest = names.reduce((y, name) => Math.max(y, this.places.get(name)?.[1] ?? 0), 0)
    for (const [i, name] of names.filter((each) => !this.places.has(each)).entries()) {
      const row = 1 + Math.floor(i / GRID.columns)
      this.places.set(name, [(i % GRID.columns) * GRID.width, lowest + row * GRID.height])
    }
  }
}
