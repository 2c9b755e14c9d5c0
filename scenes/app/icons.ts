import { svg } from './dom.ts'

const ring = (x: number, y: number, r: number) =>
  `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`

/** Stroked paths on a 24-unit square: controls first, then scenes by name. */
const PATHS: Record<string, string> = {
  menu: 'M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h6v6h-6z',
  pause: 'M8 5v14M16 5v14',
  play: 'M7 5l12 7-12 7z',
  step: 'M5 5l10 7-10 7zM19 5v14',
  restart: 'M4 4v5h5M4.5 9A8 8 0 1 1 4.5 15',
  options: 'M4 7h16M4 12h16M4 17h16',
  inspect: `${ring(10, 10, 6)}M15 15l5 5`,
  match: `M2 5h20v14H2zM12 5v14${ring(12, 12, 3)}M2 9h3v6H2M22 9h-3v6h3`,
  penalty: `M3 14V4h18v10${ring(12, 18, 2.5)}M13 13l3-5`,
  household: 'M3 11l9-8 9 8M5 10v10h14V10M10 20v-6h4v6',
  hunters: `${ring(12, 12, 7)}M12 2v6M12 16v6M2 12h6M16 12h6`,
  chance: 'M4 4h16v16H4zM8.5 8.5h.01M15.5 8.5h.01M12 12h.01M8.5 15.5h.01M15.5 15.5h.01',
  door: 'M3 21h18M6 21V3h12v18M14.5 12h.01',
  swarm: [
    ring(6, 7, 1),
    ring(13, 4, 1),
    ring(19, 9, 1),
    ring(12, 12, 1),
    ring(5, 16, 1),
    ring(16, 19, 1),
  ].join(''),
  editor: 'M4 20l1-5L16 4l4 4L9 19zM14 6l4 4',
  wiring: `${ring(5, 6, 2.5)}${ring(19, 18, 2.5)}M7.5 6C15 6 9 18 16.5 18`,
}

/** A name with no drawing of its own gets the play sign. */
export function icon(name: string): SVGSVGElement {
  const drawing = svg('svg', { viewBox: '0 0 24 24', class: 'icon', 'aria-hidden': 'true' })
  drawing.append(svg('path', { d: PATHS[name] ?? PATHS.play }))
  return drawing
}
