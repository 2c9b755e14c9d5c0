/** For drawing on a stage. style.css has the same colours as custom properties of the same names. */
export const PALETTE = {
  background: 0x0b0f17,
  surface: 0x151b26,
  raised: 0x1f2836,
  line: 0x2c3748,
  muted: 0x93a0b4,
  text: 0xe6ebf2,
  teal: 0x5eead4,
  blue: 0x60a5fa,
  violet: 0xa78bfa,
  rose: 0xfb7185,
  amber: 0xfbbf24,
  green: 0x4ade80,
} as const

export const FONT = 'system-ui, -apple-system, "Segoe UI", Roboto, "Helvetica Neue", Arial, sans-serif'

export const cssColor = (color: number) => `#${color.toString(16).padStart(6, '0')}`
