export const MENU = 'menu'
const DEFAULT_SEED = '1'

export interface Route {
  readonly scene: string
  readonly seed: string
  /** The whole query, for a scene's own settings. */
  readonly params: URLSearchParams
}

export function parseRoute(search: string, defaultScene: string): Route {
  const params = new URLSearchParams(search)
  return {
    scene: params.get('scene')?.trim() || defaultScene,
    seed: params.get('seed')?.trim() || DEFAULT_SEED,
    params,
  }
}

export const linkTo = (scene: string) => `?${new URLSearchParams({ scene })}`

/** The same scene and settings with another seed. */
export function withSeed(route: Route, seed: string): string {
  const params = new URLSearchParams(route.params)
  params.set('scene', route.scene)
  params.set('seed', seed)
  return `?${params}`
}

/** The query that a click asks for, unless the browser should handle it: a new tab, a file, another page. */
export function searchOfClick(event: MouseEvent): string | undefined {
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return
  const link = event.target instanceof Element ? event.target.closest('a') : null
  if (link?.getAttribute('href')?.startsWith('?') && !link.target) return link.search
}
