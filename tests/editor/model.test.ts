// What the editor does to a file. These need no page.
import { checksum, reloadMachine } from 'bitstate'
import { checkMachine, editFile, type FileEdit, loadMachine } from 'bitstate/authoring'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { fileOf, loadGallery, namesakesOf } from '../../scenes/editor/model/gallery.ts'
import { upgraded } from '../../scenes/editor/model/upgrades.ts'
import { findTarget, type Outline, outlineOf, targetText } from '../../src/authoring/edit/outline.ts'
import * as edits from '../../src/editor/model/edits.ts'
import { layOut } from '../../src/editor/model/picture.ts'
import { fixture } from '../authoring/helpers.ts'

const gallery = await loadGallery()
const check = (text: string) => checkMachine(text, { standIns: true })
const read = (text: string) => outlineOf(check(text).config ?? {})

const SENTRY = `# The top.
id: sentry
initial: duty
states:
  duty: # On duty.
    initial: patrol
    on:
      # A noise.
      noise: hide
    states:
      patrol:
        after: { 500: search }
      search:
        always:
          - { guard: isBored, target: patrol }
          - { guard: isScared, target: '#sentry.hide' }
  # Hiding.
  hide:
`

test.each([...new Set(gallery.map(({ scene }) => scene))])(
  'the machines of %s, opened as files, play exactly as they did in code',
  (scene) => {
    const entries = gallery.filter((entry) => entry.scene === scene)
    const { headless } = entries[0]
    const [plain, edited] = [headless.create('3'), headless.create('3')]
    for (const entry of entries) {
      const { text, bindings } = fileOf(entry, edited)
      expect(Object.keys(bindings.components ?? {})).not.toEqual([])
      expect(reloadMachine(edited, loadMachine(text, bindings))).toBe(true)
      expect(namesakesOf(text, gallery)).toContain(entry)
    }
    for (let tick = 0; tick < (scene === 'swarm' ? 200 : 2000); tick++) {
      headless.tick(plain)
      headless.tick(edited)
    }
    expect(checksum(edited)).toBe(checksum(plain))
  },
)

test('drafts of the first release’s gallery machines run in today’s scenes', () => {
  const drafts = JSON.parse(fixture('gallery-drafts-v1.json'))
  for (const scene of new Set(gallery.map((entry) => entry.scene))) {
    const entries = gallery.filter((entry) => entry.scene === scene && entry.key in drafts)
    const world = entries[0].headless.create('3')
    for (const entry of entries) {
      const text = upgraded(entry.key, drafts[entry.key])
      expect(upgraded(entry.key, text)).toBe(text)
      expect(reloadMachine(world, loadMachine(text, fileOf(entry, world).bindings))).toBe(true)
    }
    for (let tick = 0; tick < (['swarm', 'chance'].includes(scene) ? 5 : 600); tick++)
      entries[0].headless.tick(world)
  }
})

test('any edits of transitions leave a valid file, with each transition where it was sent', () => {
  const triggers = [
    { kind: 'on', key: 'noise' },
    { kind: 'on', key: 'constructor' },
    { kind: 'after', key: '500' },
    { kind: 'after', key: 'rest' },
    { kind: 'always', key: '' },
  ] as const
  const step = fc.tuple(fc.nat(5), fc.nat(), fc.nat(), fc.constantFrom(...triggers))
  const ends = (outline: Outline) =>
    outline.transitions.map(
      ({ source, config }) => `${source.path}>${findTarget(outline, source, config.target)?.state.path}`,
    )
  fc.assert(
    fc.property(fc.array(step, { maxLength: 12 }), (steps) => {
      let text = SENTRY
      for (const [action, a, b, trigger] of steps) {
        const outline = read(text)
        const { states, transitions } = outline
        const wanted = ends(outline)
        const chosen = transitions[a % transitions.length]
        let made: FileEdit[] = []
        if (action === 0 || !chosen) {
          const [source, target] = [states[a % states.length], states[1 + (b % (states.length - 1))]]
          made = edits.addTransition(source, trigger, { target: targetText(source, target) })
          wanted.push(`${source.path}>${target.path}`)
        } else if (action === 1) {
          made = edits.removeTransition(chosen)
          wanted.splice(transitions.indexOf(chosen), 1)
        } else if (action === 2) made = edits.setAmount(chosen, 'weight', b % 3 || undefined)
        else if (action === 3) made = edits.setKey(chosen, 'guard', b % 2 ? 'isBored' : undefined)
        else if (action === 4 && chosen.index > 0) made = edits.tryEarlier(chosen)
        else if (chosen.trigger.key !== trigger.key) made = edits.setTrigger(chosen, trigger)
        text = editFile(text, made)
        expect(
          check(text).problems.filter(({ severity }) => severity === 'error'),
          text,
        ).toEqual([])
        expect(ends(read(text)).sort()).toEqual(wanted.sort())
      }
      for (const comment of ['# The top.', '# On duty.', '# Hiding.']) expect(text).toContain(comment)
    }),
    { seed: 7, numRuns: 60 },
  )
})

test('a transition keeps its comment when it gets another event, a guard and a sibling', () => {
  let text = SENTRY
  const first = () => read(text).transitions[0]
  text = editFile(text, edits.setTrigger(first(), { kind: 'on', key: 'shout' }))
  text = editFile(text, edits.setKey(first(), 'guard', 'isNear'))
  text = editFile(text, edits.addTransition(first().source, first().trigger, { target: '.search' }))
  expect(text).toMatch(/# A noise\.\n +shout:/)
  expect(first().source.config.on).toEqual({ shout: [{ target: 'hide', guard: 'isNear' }, '.search'] })
})

test('a file with mistakes is laid out, with every state and transition', async () => {
  const text = SENTRY.replace('noise: hide', 'noise: nowhere').replace('500: search', "500: '#sentry.duty'")
  expect(check(text).machine).toBeNull()
  const picture = await layOut(read(text))
  expect(picture?.boxes.map(({ state }) => state.path)).toEqual([
    '',
    'duty',
    'duty.patrol',
    'duty.search',
    'hide',
  ])
  expect(picture?.labels.map(({ text }) => text).sort()).toEqual([
    'after 500 → duty',
    'always [isBored]',
    'always [isScared]',
    '· noise',
  ])
})
