import { getCoach, type Match, parseTeam, type Side, TEAMS } from 'bitstate/match'
import { COACHES } from 'bitstate/match/coaches'
import { element } from '../../../app/dom.ts'
import type { Kit } from '../../../app/kit/kit.ts'
import { builtInKey, type Fixture, fixtureOf, goToMatch } from '../address.ts'
import { inColours, SIDE_NAMES, SIDES } from './team-colours.ts'

const TEAM_FILE = { mostBytes: 400_000 }
const LABELS = ['Home', 'Away']

type Change = (change: Partial<Fixture>) => void

function teamRow(kit: Kit, { setup }: Match, side: Side, change: Change): HTMLElement {
  const place = SIDE_NAMES[side]
  const key = builtInKey(setup[place])
  const choices = Object.entries({ ...(key ? {} : { '': setup[place] }), ...TEAMS })
  const options = choices.map(([value, team]) => new Option(`${team.name} · ${team.formation}`, value))
  const select = element('select', { ariaLabel: `${LABELS[side]} team` }, ...options)
  select.value = key ?? ''
  select.onchange = () => change({ [place]: choices[select.selectedIndex][1] })
  const button = element(
    'button',
    { ariaLabel: `File for the ${place} team`, title: 'A JSON or YAML team file' },
    'File…',
  )
  button.onclick = () => kit.pickFile(TEAM_FILE, (name, bytes) => change({ [place]: parseTeam(bytes, name) }))
  return inColours(side, element('div', { className: 'picker swatch' }, select, button))
}

function coachRow(match: Match, side: Side, change: Change): HTMLElement {
  const present = getCoach(match, side)?.name ?? ''
  const options = [
    new Option('No coach', ''),
    ...Object.keys(COACHES).map((name) => new Option(`Coach: ${name}`, name)),
  ]
  if (!options.some(({ value }) => value === present)) {
    options.push(Object.assign(new Option(`Coach: ${present} (recorded)`, present), { disabled: true }))
  }
  const select = element('select', { ariaLabel: `${LABELS[side]} coach` }, ...options)
  select.value = present
  select.onchange = () => change({ [`${SIDE_NAMES[side]}Coach`]: select.value })
  return element('div', { className: 'picker coach' }, select)
}

/** For each side, a built-in team or a file, and a built-in coach or none. Any change starts the match again. */
export function addTeamPicker(kit: Kit, match: Match): void {
  const change: Change = (changed) => goToMatch(kit, { ...fixtureOf(match), ...changed })
  kit.heading('Teams')
  for (const side of SIDES) kit.panel.append(teamRow(kit, match, side, change), coachRow(match, side, change))
  kit.toggle('Penalties after a draw', match.setup.shootout, (shootout) => change({ shootout }))
}
