import { defineEvent } from '../events/define.ts'

const FIELDS = {
  /** The other party, or 0 if it has been removed. */
  other: 'entity',
  /** The other party's layer. */
  layer: 'number',
  /** When in the move since the last run it happened, from 0 to 1. */
  time: 'number',
  /** The point of contact. */
  x: 'number',
  y: 'number',
  z: 'number',
  /** The unit normal, from the other party towards the receiver. */
  nx: 'number',
  ny: 'number',
  nz: 'number',
  /** The probe's position at that moment. */
  probeX: 'number',
  probeY: 'number',
  probeZ: 'number',
} as const

/** `contactBegin`: a probe has touched a collider. Queued for the probe, then the other, in order of `time`. */
export const ContactBegin = /* @__PURE__ */ defineEvent('contactBegin', FIELDS)

/** `contactEnd`: the two have parted. If a collider was removed, `time` and all coordinates are 0. */
export const ContactEnd = /* @__PURE__ */ defineEvent('contactEnd', FIELDS)

/** `crushed`: a solid is moving into a probe that another solid holds in place. Queued in each run that it does. */
export const Crushed = /* @__PURE__ */ defineEvent('crushed', FIELDS)
