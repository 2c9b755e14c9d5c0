import type { Wiring } from 'bitstate/authoring'

export const FIRST_WIRING: Wiring = {
  description:
    'Both plates open the door, the left one after a delay. Every third guest switches the fountain.',
  nodes: {
    left: { kind: 'plate', at: [0, 0] },
    right: { kind: 'plate', at: [0, 90] },
    wait: { kind: 'delay', ms: 1000, at: [210, 0] },
    both: { kind: 'gate', op: 'and', at: [420, 52] },
    lamp: { kind: 'lamp', at: [630, 0] },
    door: { kind: 'door', at: [630, 80] },
    mat: { kind: 'plate', at: [0, 232] },
    guests: { kind: 'counter', at: [210, 232] },
    sign: { kind: 'sign', at: [420, 168] },
    third: { kind: 'compare', op: '>=', to: 3, at: [420, 232] },
    switch: { kind: 'toggle', at: [630, 254] },
    bell: { kind: 'bell', at: [630, 168] },
    fountain: { kind: 'fountain', at: [840, 254] },
  },
  wires: [
    { from: 'left.pressed', to: 'wait.in' },
    { from: 'wait.out', to: 'both.a' },
    { from: 'wait.out', to: 'lamp.lit' },
    { from: 'right.pressed', to: 'both.b' },
    { from: 'both.out', to: 'door.open' },
    { from: 'mat.stepped', to: 'guests.add' },
    { from: 'guests.count', to: 'sign.show' },
    { from: 'guests.count', to: 'third.value' },
    { from: 'third.rose', to: 'guests.reset' },
    { from: 'third.rose', to: 'switch.flip' },
    { from: 'switch.on', to: 'fountain.flow' },
  ],
}
