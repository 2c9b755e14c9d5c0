import type { Kit } from '../../../app/kit/kit.ts'
import { PHONE } from '../phone.ts'

/** The viewer's choices, by label, so that they carry over to the next match. */
const chosen = new Map<string, boolean>()

export function addSwitches(kit: Kit) {
  function add(label: string, usual: boolean, key?: string) {
    const held = kit.toggle(label, chosen.get(label) ?? usual, (value) => chosen.set(label, value))
    if (key === undefined) return held
    kit.onKey(key, () => {
      held.value = !held.value
      chosen.set(label, held.value)
    })
    return held
  }
  kit.heading('Watch')
  const follow = add('Follow ball', PHONE.matches, 'f')
  const skipsDeadTime = add('Skip dead time', true)
  const replaysGoals = add('Goal replays', true)
  kit.heading('Overlays')
  const overlays = {
    states: add('States', false, '1'),
    messages: add('Messages', false, '2'),
    jobs: add('Jobs', false, '3'),
    offside: add('Offside line', false, '4'),
    options: add('Carrier’s options', false, '5'),
  }
  return { follow, skipsDeadTime, replaysGoals, ...overlays }
}
