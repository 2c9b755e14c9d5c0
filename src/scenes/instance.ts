import { BitstateError } from '../world/error.ts'
import type { Scene, SceneLoader, SceneScope } from './scene.ts'

type Hook = 'create' | 'freeze' | 'resume' | 'destroy'

/** One scene, from the call of its loader to its last clean-up. No method throws. */
export class SceneInstance {
  readonly loader: SceneLoader
  scene: Scene | undefined
  loading = false
  private created = false
  private ended = false
  private readonly cleanUps: (() => void)[] = []

  constructor(loader: SceneLoader) {
    this.loader = loader
  }

  /** Leaves a `scene` or one more of `errors`. If that takes a promise, `loading` is set until `onSettled`. */
  load(errors: BitstateError[], onSettled: () => void): void {
    const scope: SceneScope = { defer: (cleanUp) => (this.ended ? cleanUp() : this.cleanUps.push(cleanUp)) }
    const fail = (cause: unknown) => {
      errors.push(failure('A scene failed to load, so the current one stays', cause))
    }
    const accept = (scene: Scene) => {
      if (typeof scene === 'object' && scene !== null) this.scene = scene
      else fail(`its loader gave ${typeof scene}. Return an object such as { create, update, destroy }.`)
    }
    try {
      const result = this.loader(scope)
      if (!isThenable(result)) {
        accept(result)
        return
      }
      this.loading = true
      result.then(accept, fail).then(() => {
        this.loading = false
        onSettled()
      })
    } catch (cause) {
      fail(cause)
    }
  }

  /** Returns whether the hook ran without throwing. */
  call(hook: Hook, errors: BitstateError[]): boolean {
    try {
      this.scene?.[hook]?.()
      if (hook === 'create') this.created = true
      return true
    } catch (cause) {
      errors.push(failure(`${this.title} threw in ${hook}`, cause))
      return false
    }
  }

  end(errors: BitstateError[]): void {
    if (this.created) this.call('destroy', errors)
    this.created = false
    this.ended = true
    for (const cleanUp of this.cleanUps.splice(0).reverse()) {
      try {
        cleanUp()
      } catch (cause) {
        errors.push(failure(`${this.title} threw in a clean-up`, cause))
      }
    }
  }

  private get title(): string {
    return this.scene?.name === undefined ? 'A scene' : `Scene "${this.scene.name}"`
  }
}

function isThenable(value: Scene | Promise<Scene>): value is Promise<Scene> {
  return typeof (value as Partial<Promise<Scene>> | undefined)?.then === 'function'
}

function failure(what: string, cause: unknown): BitstateError {
  return new BitstateError(`${what}: ${cause instanceof Error ? cause.message : String(cause)}`, { cause })
}
