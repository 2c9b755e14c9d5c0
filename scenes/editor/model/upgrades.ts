// A draft of a gallery machine names its scene's code. When that code changes, drafts already stored are edited to
// match, once, as a step that can be undone. Version 1 is the gallery of the first release.
import { checkMachine, editFile, type FileEdit } from 'bitstate/authoring'
import { draftText, outlineOf, StoredDraft } from 'bitstate/editor'
import { isData } from './named.ts'

type Outline = ReturnType<typeof outlineOf>
type Upgrade = (outline: Outline) => FileEdit[]

const VERSION_KEY = 'bitstate.gallery-drafts'
const VERSION = '2'

const addTarget: Upgrade = ({ root }) =>
  root.config.context === undefined ? [{ set: ['context'], value: { target: '$entity' } }] : []

/** The horn now reaches only those who are near it, and has no field. */
const dropHornGuard: Upgrade = ({ root: { config }, transitions }) => [
  ...transitions.flatMap(({ config, place }) =>
    config.guard === 'isNearAlarm' ? { remove: [...place, 'guard'] } : [],
  ),
  ...(isData(config.events) ? [{ remove: ['events', 'horn', 'hunter'] }] : []),
]

const renameActions =
  (names: ReadonlyMap<unknown, string>): Upgrade =>
  ({ transitions }) =>
    transitions.flatMap(({ config: { actions }, place }) =>
      [actions].flat().flatMap((action, i) => {
        const set = [...place, 'actions', ...(Array.isArray(actions) ? [i] : [])]
        return names.has(action) ? { set, value: names.get(action) } : []
      }),
    )

const renameKicks = renameActions(
  new Map([
    ['playPass', 'passingActions'],
    ['playShot', 'shootingActions'],
  ]),
)

const UPGRADES: Record<string, Upgrade[]> = {
  'hunters/hunter': [addTarget],
  'hunters/leader': [addTarget],
  'hunters/prey': [addTarget, dropHornGuard],
  'match/keeper': [renameKicks],
  'match/outfielder': [renameKicks],
}

/** A text that cannot be parsed is left as it is. */
export function upgraded(key: string, text: string): string {
  const { config } = checkMachine(text, { standIns: true })
  const edits = config ? (UPGRADES[key] ?? []).flatMap((upgrade) => upgrade(outlineOf(config))) : []
  return edits.length > 0 ? editFile(text, edits) : text
}

export function upgradeDrafts(): void {
  try {
    if (localStorage.getItem(VERSION_KEY) === VERSION) return
    localStorage.setItem(VERSION_KEY, VERSION)
  } catch {
    // Storage is off or full. An upgrade changes nothing in a draft that has had it.
  }
  for (const key of Object.keys(UPGRADES)) {
    const text = draftText(key)
    if (text !== undefined) new StoredDraft(key, text).set(upgraded(key, text))
  }
}
