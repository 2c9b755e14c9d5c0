// The machines of the other scenes, as files with the bindings that they need.
import type { World } from 'bitecs'
import type { Machine } from 'bitstate'
import { type Bindings, checkMachine } from 'bitstate/authoring'
import type { About } from '../../app/entry.ts'
import type { Headless } from '../../common/sim/headless.ts'
import { isData, nameEverything } from './named.ts'

const ABOUTS = import.meta.glob<About>('../../*/about.ts', { eager: true, import: 'about' })
/** The wiring scene is an editor of its own. */
const SIMS = {
  ...import.meta.glob<{ headless?: Headless }>(['../../*/sim/index.ts', '!../../{wiring,match}/**']),
  '../../match/': (): Promise<{ headless?: Headless }> => import('bitstate/match'),
}

export interface GalleryMachine {
  /** `scene/id`, as in the address. */
  readonly key: string
  readonly scene: string
  readonly title: string
  readonly headless: Headless
  readonly machine: Machine
}

/** In the order of the menu. */
export async function loadGallery(): Promise<GalleryMachine[]> {
  const scenes = await Promise.all(
    Object.entries(SIMS).map(async ([path, load]) => {
      const scene = path.split('/')[2]
      return { scene, about: ABOUTS[`../../${scene}/about.ts`], headless: (await load()).headless }
    }),
  )
  return scenes
    .sort((a, b) => a.about.order - b.about.order)
    .flatMap(({ scene, about: { title }, headless }) =>
      headless
        ? headless.machines.map((machine) => ({
            key: `${scene}/${machine.id}`,
            scene,
            title,
            headless,
            machine,
          }))
        : [],
    )
}

const isColumns = (value: unknown) => isData(value) && Object.values(value).every(ArrayBuffer.isView)

/** A scene keeps its components in its world, under the names that it tracks them by. Most use capitals. */
function componentsOf(world: World): Record<string, object> {
  const fields = Object.entries(world).filter(([, value]) => isColumns(value))
  const capitalised = fields.filter(([name]) => /^[A-Z]/.test(name))
  return Object.fromEntries(capitalised.length > 0 ? capitalised : fields) as Record<string, object>
}

/** The machine as its scene defines it. `world` is any world of that scene. */
export function fileOf({ headless, machine }: GalleryMachine, world: World) {
  const { text, tables } = nameEverything(machine, headless.implementations?.[machine.id])
  const events = new Map(
    headless.machines.flatMap(({ events }) => events).map((event) => [event.name, event]),
  )
  const bindings = {
    ...tables,
    file: `${machine.id}.yaml`,
    events: [...events.values()],
    components: componentsOf(world),
  }
  return { text, bindings: bindings as Bindings }
}

export const textOf = ({ headless, machine }: GalleryMachine): string =>
  nameEverything(machine, headless.implementations?.[machine.id]).text

/** The gallery's machines that have a file's id. It may be a version of one, or another game's. */
export function namesakesOf(text: string, gallery: readonly GalleryMachine[]): GalleryMachine[] {
  const id = checkMachine(text, { standIns: true }).config?.id
  return gallery.filter(({ machine }) => machine.id === id)
}
