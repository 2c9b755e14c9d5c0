import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js'
import { element } from '../../../app/dom.ts'
import type { Kit } from '../../../app/kit/kit.ts'
import { type Match, TEAMS } from '../../sim/index.ts'
import { openMatch } from '../../sim/recording.ts'
import { builtInKey, goToMatch } from '../address.ts'
import type { Session } from '../playback/session.ts'
import { inColours, SIDE_NAMES, SIDES } from './team-colours.ts'

const MOST_TEAM_BYTES = 400_000
const MOST_RECORDING_BYTES = 256_000_000

/** Gives the function that asks for a file. Whatever `use` throws is shown, and the match goes on. */
function createFileChooser(
  kit: Kit,
  mostBytes: number,
  use: (name: string, bytes: Uint8Array) => void | Promise<void>,
) {
  const input = kit.panel.appendChild(element('input', { type: 'file', hidden: true }))
  input.onchange = async () => {
    const [file] = input.files ?? []
    if (!file) return
    try {
      if (file.size > mostBytes) throw new Error(`It is over ${mostBytes.toLocaleString('en')} bytes long.`)
      await use(file.name, new Uint8Array(await file.arrayBuffer()))
    } catch (error) {
      kit.showError(`Could not open “${file.name}”`, error instanceof Error ? error.message : String(error))
    }
    // So that the same file can be chosen again once it is mended.
    input.value = ''
  }
  return () => input.click()
}

/** A built-in team or a file for each side. Any change starts the match again. */
export function addTeamPicker(kit: Kit, { setup }: Match): void {
  kit.heading('Teams')
  for (const side of SIDES) {
    const place = SIDE_NAMES[side]
    const key = builtInKey(setup[place])
    const choices = Object.entries({ ...(key ? {} : { '': setup[place] }), ...TEAMS })
    const options = choices.map(([value, team]) => new Option(`${team.name} · ${team.formation}`, value))
    const select = element('select', { ariaLabel: side === 0 ? 'Home team' : 'Away team' }, ...options)
    select.value = key ?? ''
    select.onchange = () => goToMatch(kit, { ...setup, [place]: choices[select.selectedIndex][1] })
    const choose = createFileChooser(kit, MOST_TEAM_BYTES, async (name, bytes) => {
      const { parseTeam } = await import('../../teams/parse-team.ts')
      goToMatch(kit, { ...setup, [place]: parseTeam(legacyHookDecode(bytes, 'utf-8'), name) })
    })
    const button = {
      ariaLabel: `File for the ${place} team`,
      title: 'A JSON or YAML team file',
      onclick: choose,
    }
    kit.panel.append(
      inColours(
        side,
        element('div', { className: 'picker swatch' }, select, element('button', button, 'File…')),
      ),
    )
  }
  kit.toggle('Penalties after a draw', setup.shootout, (shootout) => goToMatch(kit, { ...setup, shootout }))
}

export function addRecordingButtons(kit: Kit, { match, recording }: Session): void {
  kit.heading('Recording')
  const choose = createFileChooser(kit, MOST_RECORDING_BYTES, (name, bytes) =>
    goToMatch(kit, openMatch(bytes).match.setup, { name, bytes }),
  )
  let url = ''
  kit.defer(() => URL.revokeObjectURL(url))
  kit.button('Save recording', () => {
    URL.revokeObjectURL(url)
    url = URL.createObjectURL(new Blob([recording.save().slice()]))
    element('a', { href: url, download: `match-${match.setup.seed}.rec` }).click()
  })
  kit.button('Open recording', choose)
}
