import type { Controls } from './controls.ts'
import type { Loop } from './loop.ts'
import type { Selection } from './selection.ts'
import type { Stage } from './stage.ts'

/** All that a scene's view gets from the app. Whatever is made through it ends with the scene. */
export interface Kit extends Controls, Pick<Stage, 'text' | 'texture' | 'onClick'> {
  /** From the address; '1' if it has none. */
  readonly seed: string
  readonly params: URLSearchParams
  /** The large area. Elements put here lie over the stage; a scene with no stage can fill it. */
  readonly main: HTMLElement
  /** The side panel, where the controls go. */
  readonly panel: HTMLElement
  /** The bar under the stage. An element put here, such as a timeline, takes the spare width. */
  readonly footer: HTMLElement
  readonly loop: Loop
  readonly selection: Selection
  readonly stage: Stage['fit']
  readonly run: Loop['run']
  readonly selectable: Selection['add']
  /** Binds a `KeyboardEvent.key` while the scene is on top and nobody is typing. */
  onKey(key: string, action: () => void): void
  showError(headline: string, detail: string): void
  /** Runs when the scene ends, or fails to load. Last registered runs first. */
  defer(cleanUp: () => void): void
}
