import type { Side } from 'bitstate/match'
import { inkOf, type Strip } from '../colours.ts'

export const SIDES = [0, 1] as const
export const SIDE_NAMES = ['home', 'away'] as const

/** Gives style.css the colours of the two sides, for all that is inside `page`. */
export function setTeamColours(page: HTMLElement, strips: readonly Strip[]): void {
  for (const side of SIDES) {
    page.style.setProperty(`--${SIDE_NAMES[side]}`, strips[side].shirt)
    page.style.setProperty(`--${SIDE_NAMES[side]}-ink`, inkOf(strips[side].shirt))
    page.style.setProperty(`--on-${SIDE_NAMES[side]}`, strips[side].number)
  }
}

/** Makes `--team`, `--on-team` and `--ink` that side's colours inside `node`. */
export function inColours<Node extends HTMLElement | SVGElement>(side: Side | undefined, node: Node): Node {
  node.dataset.side = side === undefined ? '' : SIDE_NAMES[side]
  return node
}
