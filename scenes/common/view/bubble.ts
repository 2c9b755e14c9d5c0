import { Container, Graphics, type Text } from 'pixi.js'
import type { Kit } from '../../app/kit/kit.ts'

const PAPER = 0xffffff
const INK = 0x1c1917

/** A speech bubble whose tail ends at its position. */
export class Bubble extends Container {
  private readonly outline = new Graphics()
  private readonly words: Text
  private readonly size: number

  constructor(kit: Kit, size: number) {
    super({ visible: false })
    this.size = size
    this.words = kit.text('', size, { fill: INK, fontWeight: '600' })
    this.words.y = -1.4 * size
    const tail = new Graphics().poly([-0.4 * size, -0.6 * size, 0.4 * size, -0.6 * size, 0, 0]).fill(PAPER)
    this.addChild(this.outline, tail, this.words)
  }

  /** '' hides it. The bubble slides along its tail to stay between `left` and `right`. */
  say(text: string, left = -Infinity, right = Infinity): void {
    const { size, words, outline } = this
    this.visible = text !== ''
    if (!this.visible) return
    if (words.text !== text) {
      words.text = text
      const width = words.width + 1.2 * size
      outline.clear().roundRect(-width / 2, -2.3 * size, width, 1.8 * size, 0.7 * size)
      outline.fill(PAPER).stroke({ color: INK, width: size / 12, alpha: 0.35 })
    }
    const half = outline.width / 2
    words.x = outline.x = Math.min(right - half, Math.max(left + half, this.x)) - this.x
  }
}
