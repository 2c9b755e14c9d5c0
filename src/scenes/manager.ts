import { BitstateError } from '../world/error.ts'
import { checkOptions } from '../world/options.ts'
import { SceneInstance } from './instance.ts'
import type { SceneLoader, SceneManager } from './scene.ts'

interface Request {
  readonly kind: 'change' | 'push' | 'pop' | 'clear'
  /** The scene to bring in, for a change or a push. */
  readonly instance: SceneInstance | undefined
  readonly fadeMs: number
  readonly errors: BitstateError[]
  readonly promise: Promise<boolean>
  started: boolean
  dropped: boolean
  settle(done: boolean): void
}

function createRequest(kind: Request['kind'], instance: SceneInstance | undefined, fadeMs: number): Request {
  const errors: BitstateError[] = []
  let settle: Request['settle'] = () => {}
  const promise = new Promise<boolean>((resolve, reject) => {
    settle = (done) => (errors.length > 0 ? reject(errors[0]) : resolve(done))
  })
  return { kind, instance, fadeMs, errors, promise, started: false, dropped: false, settle }
}

function requireDuration(name: string, ms: number): number {
  if (Number.isFinite(ms) && ms >= 0) return ms
  throw new BitstateError(`Scene manager: ${name} is ${ms}. Give a finite number of milliseconds, 0 or more.`)
}

function instanceOf(loader: SceneLoader): SceneInstance {
  if (typeof loader === 'function') return new SceneInstance(loader)
  throw new BitstateError('Scene manager: expected a function that makes the scene. Write () => scene.')
}

/** Makes an empty stack of scenes. `fadeMs`, 0 by default, is how long a change fades out, and then in. */
export function createSceneManager(options: { fadeMs?: number } = {}): SceneManager {
  checkOptions('createSceneManager', options, ['fadeMs'])
  const defaultFadeMs = requireDuration('fadeMs', options.fadeMs ?? 0)
  const stack: SceneInstance[] = []
  const requests: Request[] = []
  /** What `restart` loads. It outlives a scene whose `create` threw. */
  let bottomLoader: SceneLoader | undefined
  let fade = 0
  let fadeInMs = 0
  /** Set while a scene's code runs, so that its requests wait. */
  let busy = false

  function ask(kind: Request['kind'], instance?: SceneInstance, fadeMs = 0): Promise<boolean> {
    if (kind === 'change' || kind === 'clear') for (const earlier of requests) earlier.dropped = true
    const request = createRequest(kind, instance, fadeMs)
    requests.push(request)
    serve()
    return request.promise
  }

  function fadeOf(call: string, options: { fadeMs?: number } = {}): number {
    checkOptions(call, options, ['fadeMs'])
    return requireDuration('fadeMs', options.fadeMs ?? defaultFadeMs)
  }

  function change(loader: SceneLoader, fadeMs: number): Promise<boolean> {
    // A scene that asks on every update would otherwise restart the load for ever.
    const last = requests.at(-1)
    if (last?.kind === 'change' && last.instance?.loader === loader) return last.promise
    return ask('change', instanceOf(loader), fadeMs)
  }

  function isFadingOut(request: Request | undefined): request is Request {
    return request?.instance?.scene !== undefined && request.fadeMs > 0 && stack.length > 0 && fade < 1
  }

  function serve(): void {
    if (busy) return
    busy = true
    while (requests.length > 0) {
      const request = requests[0]
      const { instance, errors } = request
      if (!request.started && !request.dropped) instance?.load(errors, serve)
      request.started = true
      const failed = request.dropped || errors.length > 0
      if (!failed && (instance?.loading || isFadingOut(request))) break
      requests.shift()
      if (failed) instance?.end(errors)
      // With no scene to stay on, the one that failed to load is the one to try again.
      if (failed && !request.dropped && stack.length === 0) bottomLoader = instance?.loader
      request.settle(!failed && apply(request))
    }
    busy = false
  }

  function apply({ kind, instance, fadeMs, errors }: Request): boolean {
    if (kind === 'pop') {
      if (stack.length < 2) return false
      stack.pop()?.end(errors)
      stack.at(-1)?.call('resume', errors)
      return true
    }
    if (kind !== 'push') {
      while (stack.length > 0) stack.pop()?.end(errors)
      fade = fadeMs > 0 ? 1 : 0
      fadeInMs = fadeMs
    }
    if (kind !== 'push' || bottomLoader === undefined) bottomLoader = instance?.loader
    if (!instance) return true
    stack.push(instance)
    if (instance.call('create', errors)) stack.at(-2)?.call('freeze', errors)
    else stack.pop()?.end(errors)
    return true
  }

  function update(elapsedMs: number): void {
    requireDuration('elapsedMs', elapsedMs)
    if (busy)
      throw new BitstateError('Scene manager: update was called by a scene. Call it from the frame loop.')
    const next = requests[0]
    busy = true
    try {
      if (isFadingOut(next)) {
        fade = Math.min(1, fade + elapsedMs / next.fadeMs)
        fadeInMs = next.fadeMs
      } else {
        if (fade > 0) fade = Math.max(0, fade - elapsedMs / fadeInMs)
        stack.at(-1)?.scene?.update?.(elapsedMs)
      }
    } finally {
      busy = false
      serve()
    }
  }

  return {
    change: (loader, options) => change(loader, fadeOf('scenes.change', options)),
    restart(options) {
      const fadeMs = fadeOf('scenes.restart', options)
      return bottomLoader ? change(bottomLoader, fadeMs) : Promise.resolve(false)
    },
    push: (loader) => ask('push', instanceOf(loader)),
    pop: () => ask('pop'),
    clear: () => ask('clear'),
    update,
    get stack() {
      return stack.flatMap((instance) => instance.scene ?? [])
    },
    get fade() {
      return fade
    },
    get loading() {
      return requests[0]?.instance?.loading ?? false
    },
  }
}
