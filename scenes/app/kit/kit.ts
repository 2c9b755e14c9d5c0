import type { PickFile } from '../files.ts'
import type { KeyAction } from '../keyboard.ts'
import type { Controls } from './controls.ts'
import type { History } from './history.ts'
import type { Loop } from './loop.ts'
import type { Selection } from './selection.ts'
import type { Stage } from './stage.ts'

/** All that a scene's view gets from the app. Whatever is made through it ends with the scene. */
export interface Kit extends Controls, Pick<Stage, 'text' | 'legibleSize' | 'texture' | 'onClick'> {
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
  /** A new, empty history. Keep in one whatever the view shows that the world does not hold. */
  history<Item extends object>(): History<Item>
  /** Binds a `KeyboardEvent.key` while the scene is on top and nobody is typing. */
  onKey(key: string, action: KeyAction): void
  readonly pickFile: PickFile
  /** Follows a query such as `?scene=swarm` as a link would. This scene stays until that one is ready. */
  open(search: string): void
  showError(headline: string, detail: string): void
  hideError(): void
  /** Says what a slow `mount` is doing. The words go when it ends. */
  showProgress(text: string): void
  /** Runs when the scene ends, or fails to load. Last registered runs first. */
  defer(cleanUp: () => void): void
}
