// The preview of a gallery machine: its own scene, drawn by its own view.
import type { World } from 'bitecs'
import { addMachine, type Machine, queryInOrder, reloadMachine, removeMachine } from 'bitstate'
import { checkMachine } from 'bitstate/authoring'
import { draftText, Monitor, messageOf, migrationBetween, outlineOf, type Preview } from 'bitstate/editor'
import { inspectWith } from '../../../app/inspector.ts'
import type { Kit } from '../../../app/kit/kit.ts'
import { fileOf, type GalleryMachine } from '../../model/gallery.ts'

type View = { mount(kit: Kit): void | Promise<void> }
const VIEWS = import.meta.glob<View>(['../../../*/view/index.ts', '!../../../{editor,wiring,match}/**'])

const loadView = (scene: string): Promise<View> =>
  scene === 'match' ? import('./match.ts') : VIEWS[`../../../${scene}/view/index.ts`]()

const outlineOfMachine = ({ config }: Machine) => outlineOf({ ...config })

function startOf(machine: Machine): string {
  const { states } = outlineOfMachine(machine)
  return JSON.stringify(states.flatMap(({ path, config }) => (config.initial ? [path, config.initial] : [])))
}

/** Puts a draft in a world at tick 0. The scene has started its entities, so a new `initial` starts them again. */
function startWith(world: World, original: Machine, draft: Machine): void {
  const eids = startOf(draft) === startOf(original) ? [] : queryInOrder(world, [original])
  for (const eid of eids) removeMachine(world, eid, original)
  reloadMachine(world, draft, {
    migrate: migrationBetween(outlineOfMachine(original), outlineOfMachine(draft)),
  })
  for (const eid of eids) addMachine(world, eid, draft)
}

export async function previewScene(
  kit: Kit,
  open: GalleryMachine,
  gallery: readonly GalleryMachine[],
): Promise<Preview> {
  const { headless, machine: original } = open
  const monitor = new Monitor(kit.loop)
  inspectWith(kit, { nameOf: headless.nameOf })
  const view = await loadView(open.scene)
  await view.mount({ ...kit, run: (run) => monitor.run(run, run.tick ?? (() => headless.tick(run.world))) })
  const { world } = kit.loop
  if (!world) throw new Error(`The scene “${open.scene}” runs no world.`)

  monitor.begin(original)
  monitor.attempt(() => {
    for (const entry of gallery.filter(({ scene }) => scene === open.scene)) {
      const draft = draftText(entry.key)
      const machine = draft && checkMachine(draft, fileOf(entry, world).bindings).machine
      if (!machine || machine.id !== entry.machine.id) continue
      if (entry === open) monitor.begin(machine)
      startWith(world, entry.machine, machine)
    }
  })

  return {
    bindings: fileOf(open, world).bindings,
    monitor,
    run: (machine) =>
      monitor.attempt(() => {
        if (machine.id !== original.id)
          throw new Error(`The preview takes this file only with “id: ${original.id}”.`)
        try {
          monitor.reload(world, machine)
        } catch (cause) {
          throw new Error(`${messageOf(cause)} Restart the scene to run this version afresh.`, { cause })
        }
        kit.loop.changed()
      }),
  }
}
