import type { Tree, TreeStatus } from 'bitstate'
import { Container, Graphics } from 'pixi.js'
import type { Kit } from '../../app/kit/kit.ts'
import { PALETTE } from '../../app/kit/palette.ts'

export const STATUS_COLORS: Record<TreeStatus, number> = {
  running: PALETTE.amber,
  success: PALETTE.green,
  failure: PALETTE.rose,
  aborted: PALETTE.violet,
  idle: PALETTE.line,
}

const INDENT = 38
const TEXT_SIZE = 17
const PADDING = 13
const AFTERGLOW_MS = 1500

/** A tree drawn one node a row, with each node lit by its status. */
export function createOutline(kit: Kit, tree: Tree, height: number) {
  const rowHeight = height / tree.nodes.length
  const half = 0.39 * rowHeight
  const container = new Container()
  const lines = container.addChild(new Container({ sortableChildren: true }))
  const lefts: number[] = []

  const rows = tree.nodes.map(({ path, kind, label, parent }, i) => {
    const x = parent < 0 ? 0 : lefts[parent] + INDENT
    const y = (i + 0.5) * rowHeight
    lefts.push(x)
    const line = lines.addChild(new Graphics())
    if (parent >= 0) {
      const stem = lefts[parent] + PADDING + 3
      line.poly([stem, (parent + 0.5) * rowHeight + half, stem, y, x, y], false)
      line.stroke({ color: 0xffffff, width: 2.5, join: 'round' })
    }
    const isLeaf = tree.nodes[i + 1]?.parent !== i
    const words = label.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`)
    const text = kit.text(kind === 'subtree' ? `subtree ${words}` : words, TEXT_SIZE, {
      fontWeight: isLeaf ? '600' : '400',
    })
    const width = text.width + 2 * PADDING
    const shape = () => new Graphics().roundRect(x, y - half, width, 2 * half, isLeaf ? half : 4)
    const light = shape().fill({ color: 0xffffff, alpha: 0.2 }).stroke({ color: 0xffffff, width: 2 })
    const word = kit.text('', 0.85 * TEXT_SIZE, { fill: 0xffffff })
    light.alpha = 0
    text.position.set(x + width / 2, y)
    word.anchor.x = 0
    word.position.set(x + width + 10, y)
    container.addChild(shape().fill(PALETTE.raised), light, text, word)
    return { path, line, light, text, word }
  })

  function flash(path: string, status: TreeStatus): void {
    const row = rows.find((each) => each.path === path)
    if (row === undefined) return
    row.light.alpha = 1
    row.light.tint = row.word.tint = STATUS_COLORS[status]
    row.word.text = status
  }

  return {
    container,
    /** Lights a node for a status that may be over by the next frame. */
    flash,
    show(statusOf: (path: string) => TreeStatus, elapsedMs: number): void {
      for (const { path, line, light, text, word } of rows) {
        const status = statusOf(path)
        if (status === 'idle') light.alpha = Math.max(0, light.alpha - elapsedMs / AFTERGLOW_MS)
        else flash(path, status)
        word.alpha = light.alpha
        text.alpha = 0.6 + 0.4 * light.alpha
        line.tint = status === 'running' ? STATUS_COLORS.running : PALETTE.line
        line.zIndex = status === 'running' ? 1 : 0
      }
    },
  }
}
