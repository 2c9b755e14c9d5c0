import type { Scene } from 'bitstate'
import { element } from './dom.ts'
import type { SceneEntry } from './entry.ts'
import { icon } from './icons.ts'
import { linkTo, MENU } from './route.ts'

const TAGLINE = 'Statecharts and timed messages for bitecs games. Each scene below shows one idea at work.'

export function menuScene(parent: HTMLElement, entries: readonly SceneEntry[]): Scene {
  const cards = entries.map(({ name, title, blurb }) =>
    element(
      'a',
      { className: 'card', href: linkTo(name) },
      element('h2', {}, icon(name), title),
      element('p', {}, blurb),
    ),
  )
  const page = element(
    'main',
    { className: 'menu' },
    element('h1', {}, 'bit', element('span', {}, 'state')),
    element('p', {}, TAGLINE),
    element('nav', { ariaLabel: 'Scenes' }, ...cards),
  )
  return {
    name: MENU,
    create() {
      document.title = 'bitstate'
      parent.append(page)
    },
    destroy: () => page.remove(),
  }
}
