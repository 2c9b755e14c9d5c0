import UPlot from 'uplot'
import 'uplot/dist/uPlot.min.css'
import { element } from '../../app/dom.ts'
import type { Kit } from '../../app/kit/kit.ts'
import { cssColor, FONT, PALETTE } from '../../app/kit/palette.ts'
import './plot.css'

const HEIGHT_PX = 170
export const WINDOW_SECONDS = 40

/** A share for each line, as measured and as expected. NaN leaves a gap. */
export interface Shares {
  readonly measured: readonly number[]
  readonly expected: readonly number[]
}

const axis = (values: (value: number) => string): UPlot.Axis => ({
  stroke: cssColor(PALETTE.muted),
  font: `11px ${FONT}`,
  grid: { stroke: cssColor(PALETTE.raised), width: 1 },
  ticks: { show: false },
  values: (_plot, splits) => splits.map(values),
})

/** A rolling plot, with each line solid as measured and dashed as expected. Gives the function that fills it. */
export function createPlot(kit: Kit, title: string, lines: readonly { label: string; color: number }[]) {
  const holder = element('div')
  const keys = lines.map(({ label, color }) => {
    const key = element('span', { className: 'swatch' }, label)
    key.style.setProperty('--swatch', cssColor(color))
    return key
  })
  const caption = element('figcaption', {}, element('b', {}, title), element('i', {}, 'dashed: expected'))
  kit.footer.append(element('figure', { className: 'plot' }, caption, holder, element('p', {}, ...keys)))

  const series = lines.flatMap(({ color }) => {
    const line = { stroke: cssColor(color), points: { show: false } }
    return [
      { ...line, width: 2 },
      { ...line, width: 1, dash: [5, 5] },
    ]
  })
  let times: number[] = []
  const plot = new UPlot(
    {
      width: 300,
      height: HEIGHT_PX,
      padding: [8, 14, 0, 0],
      legend: { show: false },
      cursor: { show: false },
      scales: {
        x: { time: false, range: () => [times[0] ?? 0, (times[0] ?? 0) + WINDOW_SECONDS] },
        y: { range: [0, 1] },
      },
      axes: [
        { ...axis((seconds) => `${seconds} s`), size: 24 },
        { ...axis((share) => `${Math.round(100 * share)}%`), size: 42, incrs: [0.2], space: 15 },
      ],
      series: [{}, ...series],
    },
    [times, ...series.map(() => [])],
    holder,
  )
  const resizes = new ResizeObserver(() => plot.setSize({ width: holder.clientWidth, height: HEIGHT_PX }))
  resizes.observe(holder)
  kit.defer(() => {
    resizes.disconnect()
    plot.destroy()
  })

  return (seconds: number[], samples: readonly Shares[]): void => {
    const column = (kind: keyof Shares, line: number) =>
      samples.map((shares) => (Number.isNaN(shares[kind][line]) ? null : shares[kind][line]))
    times = seconds
    plot.setData([times, ...lines.flatMap((_, line) => [column('measured', line), column('expected', line)])])
  }
}
