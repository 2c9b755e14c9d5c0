// Matches that would otherwise be lost: one that the viewer played in and left, and one whose rest an input replaced.
import { element } from '../../../app/dom.ts'
import { saveFile } from '../../../app/files.ts'
import type { Kit } from '../../../app/kit/kit.ts'
import { goToRecording } from '../address.ts'
import type { Playback } from '../playback/playback.ts'
import type { Session } from '../playback/session.ts'
import { fileNameOf } from './recordings.ts'

interface KeptMatch {
  readonly name: string
  readonly bytes: Uint8Array<ArrayBuffer>
  /** Where the viewer was. */
  readonly tick: number
  readonly summary: string
  hasUnsavedPlay: boolean
}

/** Newest first. It is replaced, never changed, and lasts as long as the page. */
let kept: readonly KeptMatch[] = []
let onScreen: Session | undefined

addEventListener('beforeunload', (event) => {
  if (onScreen?.hasUnsavedPlay || kept.some((match) => match.hasUnsavedPlay)) event.preventDefault()
})

function keep(session: Session, tick: number): void {
  const { match, recording, journal, hasUnsavedPlay } = session
  const { home, away, seed } = match.setup
  const goals = journal.allEntries().filter((entry) => entry.kind === 'goal' && entry.minute !== 'pens')
  const [homeGoals, awayGoals] = [0, 1].map((side) => goals.filter((goal) => goal.side === side).length)
  const reach = journal.isComplete ? 'full time' : journal.lastMinute
  const summary = `${home.name} ${homeGoals}–${awayGoals} ${away.name}, to ${reach} (seed ${seed})`
  kept = [{ name: fileNameOf(session), bytes: recording.save(), tick, summary, hasUnsavedPlay }, ...kept]
}

function itemOf(kit: Kit, match: KeptMatch): HTMLElement {
  function save(): void {
    saveFile(match.name, match.bytes)
    match.hasUnsavedPlay = false
  }
  function discard(): void {
    if (match.hasUnsavedPlay && !confirm('Discard this match? Your play in it has not been saved.')) return
    kept = kept.filter((other) => other !== match)
  }
  return element(
    'li',
    {},
    element('p', {}, match.summary),
    element(
      'div',
      { className: 'buttons' },
      element('button', { onclick: () => goToRecording(kit, match) }, 'Reopen'),
      element('button', { onclick: save }, 'Save'),
      element('button', { onclick: discard }, 'Discard'),
    ),
  )
}

/** Keeps this match whenever some of it would be lost, and lists all that are kept. Gives the function that draws. */
export function createKeptList(kit: Kit, session: Session, playback: Playback): () => void {
  const heading = element('h2', { hidden: true }, 'Kept matches')
  const list = element('ul', { className: 'kept', ariaLabel: 'Kept matches', hidden: true })
  let shown: readonly KeptMatch[] | undefined
  kit.panel.append(heading, list)

  session.beforeBranch = () => keep(session, playback.resumeTick)
  kit.defer(() => {
    if (onScreen === session) onScreen = undefined
    if (session.hasUnsavedPlay) keep(session, playback.resumeTick)
  })

  return () => {
    onScreen = session
    if (shown === kept) return
    shown = kept
    heading.hidden = list.hidden = kept.length === 0
    list.replaceChildren(...kept.map((match) => itemOf(kit, match)))
  }
}
