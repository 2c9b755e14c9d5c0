import type { Tree, TreeStatus } from 'bitstate'
import { Container, Graphics } from 'pixi.js'
import type { Kit } from '../../app/kit/kit.ts'
import { PALETTE } from '../../app/kit/palette.ts'
import { TICK_RATE } from '../sim/world.ts'

export const STATUS_COLORS: Record<TreeStatus, number> = {
  running: PALETTE.amber,
  success: PALETTE.green,
  failure: PALETTE.rose,
  aborted: PALETTE.violet,
  idle: PALETTE.line,
}

const TEXT_SIZE = 17
/** At `TEXT_SIZE`. Both shrink as the text grows on a small screen, so that the tree keeps its width. */
const INDENT = 38
const PADDING = 13
const AFTERGLOW_TICKS = 1.5 * TICK_RATE
/** More results than the tree can have within an afterglow. */
const RESULTS_READ = 200

/** A tree drawn one node a row, with each node lit by its status. */
export function createOutline(kit: Kit, tree: Tree, height: number) {
  const rowHeight = height / tree.nodes.length
  const half = 0.39 * rowHeight
  const container = new Container()
  const lines = container.addChild(new Container({ sortableChildren: true }))
  const results = kit.history<{ path: string; status: TreeStatus }>()
  let laidOutSize = 0

  const rows = tree.nodes.map(({ path, kind, label, parent }, i) => {
    const isLeaf = tree.nodes[i + 1]?.parent !== i
    const words = label.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`)
    const text = kit.text(kind === 'subtree' ? `subtree ${words}` : words, TEXT_SIZE, {
      fontWeight: isLeaf ? '600' : '400',
    })
    const word = kit.text('', 0.85 * TEXT_SIZE, { fill: 0xffffff })
    const [line, box, light] = [lines.addChild(new Graphics()), new Graphics(), new Graphics()]
    word.anchor.x = 0
    container.addChild(box, light, text, word)
    return { path, parent, isLeaf, line, box, light, text, word }
  })

  function layOut(size: number): void {
    const [indent, padding] = [INDENT, PADDING].map((length) => length * (TEXT_SIZE / size) ** 1.5)
    const lefts: number[] = []
    for (const [i, { parent, isLeaf, line, box, light, text, word }] of rows.entries()) {
      const x = parent < 0 ? 0 : lefts[parent] + indent
      const y = (i + 0.5) * rowHeight
      const width = text.width + 2 * padding
      lefts.push(x)
      if (parent >= 0) {
        const stem = lefts[parent] + 0.42 * indent
        line.clear().poly([stem, (parent + 0.5) * rowHeight + half, stem, y, x, y], false)
        line.stroke({ color: 0xffffff, width: 2.5, join: 'round' })
      }
      for (const shape of [box, light])
        shape.clear().roundRect(x, y - half, width, 2 * half, isLeaf ? half : 4)
      box.fill(PALETTE.raised)
      light.fill({ color: 0xffffff, alpha: 0.2 }).stroke({ color: 0xffffff, width: 2 })
      text.position.set(x + width / 2, y)
      word.position.set(x + width + 9, y)
    }
    laidOutSize = size
  }

  return {
    container,
    /** Lights a node for a status that may be over by the next frame. */
    flash: (path: string, status: TreeStatus) => results.add({ path, status }),
    show(statusOf: (path: string) => TreeStatus, tick: number): void {
      if (laidOutSize !== kit.legibleSize(TEXT_SIZE)) layOut(kit.legibleSize(TEXT_SIZE))
      const latest = new Map(results.latest(RESULTS_READ).map((result) => [result.path, result]))
      for (const { path, line, light, text, word } of rows) {
        const present = statusOf(path)
        const lit = present === 'idle' ? latest.get(path) : { status: present, tick }
        const status = lit?.status ?? 'idle'
        light.alpha = word.alpha = lit ? Math.max(0, 1 - (tick - lit.tick) / AFTERGLOW_TICKS) : 0
        light.tint = word.tint = STATUS_COLORS[status]
        word.text = status
        text.alpha = 0.6 + 0.4 * light.alpha
        line.tint = present === 'running' ? STATUS_COLORS.running : PALETTE.line
        line.zIndex = present === 'running' ? 1 : 0
      }
    },
  }
}
