import { Container, Graphics, type Text } from 'pixi.js'
import type { Kit } from '../../app/kit/kit.ts'

const PAPER = 0xffffff
const INK = 0x1c1917

/** A speech bubble whose tail ends at its position. */
export class Bubble extends Container {
  private readonly outline = new Graphics()
  private readonly words: Text
  private readonly size: number
  private readonly kit: Kit
  /** The text and the size that the outline was drawn for. */
  private drawn = ''

  constructor(kit: Kit, size: number) {
    super({ visible: false })
    this.size = size
    this.kit = kit
    this.words = kit.text('', size, { fill: INK, fontWeight: '600' })
    const tail = new Graphics().poly([-0.4 * size, -0.6 * size, 0.4 * size, -0.6 * size, 0, 0]).fill(PAPER)
    this.addChild(this.outline, tail, this.words)
  }

  /** '' hides it. The bubble slides along its tail to stay between `left` and `right`. */
  say(text: string, left = -Infinity, right = Infinity): void {
    const { words, outline } = this
    const size = this.kit.legibleSize(this.size)
    this.visible = text !== ''
    if (!this.visible) return
    if (this.drawn !== `${size} ${text}`) {
      this.drawn = `${size} ${text}`
      const bottom = -0.5 * this.size
      words.text = text
      words.y = bottom - 0.9 * size
      const width = words.width + 1.2 * size
      outline.clear().roundRect(-width / 2, bottom - 1.8 * size, width, 1.8 * size, 0.7 * size)
      outline.fill(PAPER).stroke({ color: INK, width: size / 12, alpha: 0.35 })
    }
    const half = outline.width / 2
    words.x = outline.x = Math.min(right - half, Math.max(left + half, this.x)) - this.x
  }
}
