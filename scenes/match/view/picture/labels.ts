import { Container, type PointData, type Text } from 'pixi.js'
import type { Kit } from '../../../app/kit/kit.ts'

const SIZE_PX = 11
const STYLE = {
  fontWeight: '600',
  fill: 0xffffff,
  stroke: { color: 0x08120b, width: 9, join: 'round' },
} as const

/** Small texts on the stage that last one frame. Each is drawn to a texture once, and then only moved. */
export function createLabels(kit: Kit) {
  const container = new Container()
  const spare = new Map<string, Text[]>()
  const shown: Text[] = []
  return {
    container,
    clear(): void {
      for (const label of shown.splice(0)) {
        label.visible = false
        spare.get(label.text)?.push(label)
      }
    },
    show(text: string, { x, y }: PointData, tint = 0xffffff, alpha = 1): void {
      if (!spare.has(text)) spare.set(text, [])
      const label = spare.get(text)?.pop() ?? container.addChild(kit.text(text, SIZE_PX, STYLE))
      label.position.set(x, y)
      shown.push(Object.assign(label, { visible: true, tint, alpha }))
    },
  }
}
