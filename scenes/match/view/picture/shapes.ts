import { Mesh, MeshGeometry, type PointData, Texture } from 'pixi.js'

// Pixi's own curves and its shader for many textures are more than this picture needs. Where WebGL runs in
// software they take most of a frame.

const OVAL_POINTS = 16

/** The corners of an ellipse that is a few pixels across. */
export const oval = (x: number, y: number, radiusX: number, radiusY = radiusX): PointData[] =>
  Array.from({ length: OVAL_POINTS }, (_, i) => {
    const angle = (2 * Math.PI * i) / OVAL_POINTS
    return { x: x + radiusX * Math.cos(angle), y: y + radiusY * Math.sin(angle) }
  })

/** Four-cornered patches of one colour, as one mesh. */
export function patches(quads: readonly PointData[][], tint: number | string, alpha = 1): Mesh {
  const geometry = new MeshGeometry({
    positions: Float32Array.from(quads.flat().flatMap(({ x, y }) => [x, y])),
    indices: Uint32Array.from(quads.flatMap((_, i) => [0, 1, 2, 0, 2, 3].map((corner) => 4 * i + corner))),
  })
  geometry.batchMode = 'no-batch'
  const mesh = new Mesh({ geometry, texture: Texture.WHITE, tint, alpha })
  mesh.once('destroyed', () => geometry.destroy(true))
  return mesh
}
