import type { World } from 'bitecs'
import { Particle, ParticleContainer, type ParticleProperties, type Texture } from 'pixi.js'
import { BitstateError } from '../world/error.ts'
import { checkOptions } from '../world/options.ts'
import { createView, type EntityView, VIEW_OPTIONS, type ViewOptions } from './view.ts'

/** How `createCrowd` shows an entity. The hooks run inside `sync`, and should only read the world. */
export interface CrowdOptions extends ViewOptions {
  /** Shared by all particles, each of which is centred on its entity. */
  readonly texture: Texture
  /** Sets up a new entity's particle: its scale, tint or rotation. */
  init?(particle: Particle, eid: number): void
  /** Runs on each sync, once the particle's x and y are set. `z` is the interpolated height in display units. */
  update?(particle: Particle, eid: number, z: number): void
  /** What may change after `init`. Position and colour do by default; add `rotation`, or `vertex` for scale. */
  readonly dynamic?: ParticleProperties
}

/** Keeps one particle for each entity of a query in a ParticleContainer, which draws them all in one call. */
export function createCrowd(world: World, options: CrowdOptions): EntityView<Particle> {
  checkOptions('createCrowd', options, [...VIEW_OPTIONS, 'texture', 'init', 'dynamic'])
  const { texture, dynamic = {} } = options
  checkOptions('createCrowd: dynamic', dynamic, ['rotation', 'vertex', 'position', 'color', 'uvs'])
  if (!texture) throw new BitstateError('createCrowd needs `texture`, which all its particles share.')
  const container = new ParticleContainer({
    texture,
    dynamicProperties: { position: true, color: true, ...dynamic },
  })
  // Pixi 8.23 frees a ParticleContainer's vertex buffers with it, and leaves its index buffer on the GPU.
  container.on('unload', () => {
    for (const buffers of Object.values(container._gpuData)) buffers?.geometry.indexBuffer.destroy()
  })
  return createView<Particle>(world, options, {
    container,
    create(eid) {
      const particle = new Particle(texture)
      particle.anchorX = 0.5
      particle.anchorY = 0.5
      options.init?.(particle, eid)
      return particle
    },
    update: options.update,
    onMembers(particles) {
      // removeParticle searches the list on each call, so the list is replaced whole.
      container.particleChildren = particles.slice()
      container.update()
    },
  })
}
