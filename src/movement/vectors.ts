import { BitstateError } from '../world/error.ts'

type Axis = number[] | Float32Array | Float64Array

/**
 * A host's positions or velocities: an array for each axis, indexed by entity. The arrays are looked up on each
 * run, so the host may replace them with longer ones. Without `z`, everything is at height 0.
 */
export interface Vectors {
  readonly x: Axis
  readonly y: Axis
  readonly z?: Axis
}

const isAxis = (axis: unknown) =>
  Array.isArray(axis) || axis instanceof Float32Array || axis instanceof Float64Array

export function requireVectors(call: string, name: string, vectors: Vectors | undefined): Vectors {
  if (vectors && isAxis(vectors.x) && isAxis(vectors.y) && (vectors.z === undefined || isAxis(vectors.z))) {
    return vectors
  }
  throw new BitstateError(
    `${call}: \`${name}\` must be { x, y } or { x, y, z }, each a plain array, a Float32Array or a Float64Array.`,
  )
}

const AXES = ['x', 'y', 'z'] as const

/** Says which typed array is too short for an entity, or gives '' if none is. */
export function roomFaultOf(name: string, vectors: Vectors, eid: number): string {
  for (const axis of AXES) {
    const values = vectors[axis]
    if (!values || Array.isArray(values) || eid < values.length) continue
    return `${name}.${axis} has room for ${values.length} values, too few for entity ${eid}. Make it longer.`
  }
  return ''
}

/** Says why an entity's vector cannot be used, or gives '' if it can. */
export function faultOf(name: string, vectors: Vectors, eid: number): string {
  for (const axis of AXES) {
    const values = vectors[axis]
    if (!values || Number.isFinite(values[eid])) continue
    return (
      roomFaultOf(name, vectors, eid) ||
      `${name}.${axis}[${eid}] is ${values[eid]}. Set it to a finite number.`
    )
  }
  return ''
}
