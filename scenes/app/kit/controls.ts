import { element, setText } from '../dom.ts'
import { createLog } from './log.ts'
import { asInput, type Loop } from './loop.ts'
import { cssColor } from './palette.ts'

interface SliderOptions {
  readonly value: number
  readonly min?: number
  readonly max?: number
  readonly step?: number
  /** The only values on offer, evenly spaced along the slider. Replaces min, max and step. */
  readonly stops?: readonly number[]
  readonly format?: (value: number) => string
}

/** A control's current value. Setting it moves the control and does not call its `onChange`. */
interface Held<Value> {
  value: Value
}

/** Each call adds a row to the side panel. `onChange` runs on the viewer's input, between ticks. */
export interface Controls {
  heading(text: string): void
  /** Buttons made one after another share a row. */
  button(label: string, onClick: () => void): HTMLButtonElement
  toggle(label: string, value: boolean, onChange?: (value: boolean) => void): Held<boolean>
  slider(label: string, options: SliderOptions, onChange?: (value: number) => void): Held<number>
  /** A label and a figure, with a dot of `color` to make a legend. Gives the function that sets the figure. */
  readout(label: string, color?: number): (text: string) => void
  /** A list of what has happened up to the tick on screen, newest first. Gives the function that adds a line. */
  log(label: string): (text: string, color?: number) => void
}

function createSlider(label: string, options: SliderOptions, onChange: (value: number) => void) {
  const { stops, format = (value: number) => value.toLocaleString('en') } = options
  const { min = 0, max = 1, step = 0.01 } = stops ? { max: stops.length - 1, step: 1 } : options
  const input = element('input', {
    type: 'range',
    ariaLabel: label,
    min: `${min}`,
    max: `${max}`,
    step: `${step}`,
  })
  const figure = element('span', { className: 'figure' })
  let current = options.value
  const held = {
    get value() {
      return current
    },
    set value(value: number) {
      current = value
      input.value = String(stops ? stops.findLastIndex((stop) => stop <= value) : value)
      input.ariaValueText = format(value)
      setText(figure, format(value))
    },
  }
  held.value = current
  input.oninput = () => {
    held.value = stops ? stops[input.valueAsNumber] : input.valueAsNumber
    onChange(current)
  }
  return { held, row: element('label', { className: 'row' }, label, figure, input) }
}

export function createControls(panel: HTMLElement, loop: Loop): Controls {
  const heading = (text: string) => panel.append(element('h2', {}, text))
  return {
    heading,
    button(label, onClick) {
      if (!panel.lastElementChild?.matches('.buttons')) panel.append(element('div', { className: 'buttons' }))
      const button = element('button', { onclick: asInput(loop, () => onClick()) }, label)
      panel.lastElementChild?.append(button)
      return button
    },
    toggle(label, value, onChange) {
      const input = element('input', { type: 'checkbox', checked: value })
      input.onchange = asInput(loop, () => onChange?.(input.checked))
      panel.append(element('label', { className: 'row' }, label, input))
      return {
        get value() {
          return input.checked
        },
        set value(checked: boolean) {
          input.checked = checked
        },
      }
    },
    slider(label, options, onChange) {
      const { held, row } = createSlider(
        label,
        options,
        asInput(loop, (value: number) => onChange?.(value)),
      )
      panel.append(row)
      return held
    },
    readout(label, color) {
      const name = element('span', { className: color === undefined ? '' : 'swatch' }, label)
      if (color !== undefined) name.style.setProperty('--swatch', cssColor(color))
      const figure = element('span', { className: 'figure' })
      panel.append(element('div', { className: 'row' }, name, figure))
      return (text) => setText(figure, text)
    },
    log(label) {
      heading(label)
      return createLog(panel.appendChild(element('ol', { className: 'log', ariaLabel: label })), loop)
    },
  }
}
