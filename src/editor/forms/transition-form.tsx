import { useState } from 'react'
import {
  candidatesOf,
  findBelow,
  findTarget,
  isKeyed,
  labelOf,
  type State,
  type Transition,
  targetText,
  textOf,
  transitionId,
} from '../../authoring/edit/outline.ts'
import type { Trigger } from '../../diagram/index.ts'
import { addTransition, setAmount, setKey, setTrigger, spellOut, tryEarlier } from '../model/edits.ts'
import { declare } from '../model/names.ts'
import { useSession } from '../session/context.ts'
import { Actions } from './actions.tsx'
import { Check, Choice, ProblemsAt, Row, Select, useNames } from './fields.tsx'
import { Guard } from './guard.tsx'
import { Amount } from './hooks.tsx'

const FIRST_DELAY_MS = '1000'

interface WhenProps {
  readonly source: State
  readonly trigger: Trigger
  onChange(trigger: Trigger): void
}

function When({ source, trigger: { kind, key }, onChange }: WhenProps) {
  const { events, delays } = useNames()
  const hasTree = source.config.tree !== undefined
  const options = [
    { value: 'always:', label: 'As soon as the guard passes' },
    { value: 'after:', label: 'After a delay' },
    ...(hasTree || source.children.length > 0 || source.config.use !== undefined
      ? [{ value: 'onDone:', label: 'When it is done' }]
      : []),
    ...(hasTree ? [{ value: 'onFailure:', label: 'When its tree fails' }] : []),
    ...[...new Set([...events, ...(kind === 'on' ? [key] : [])])].map((name) => ({
      value: `on:${name}`,
      label: name,
      group: 'On an event',
    })),
  ]
  const setKeyed = (keyed: 'on' | 'after') => (text: string) => text && onChange({ kind: keyed, key: text })
  const isNumber = kind === 'after' && !Number.isNaN(Number(key))
  return (
    <>
      <Row label="When">
        <Choice
          label="When"
          value={`${kind}:${kind === 'on' ? key : ''}`}
          options={options}
          typings={[{ kind: 'new event', example: 'Its name', onCommit: setKeyed('on') }]}
          onPick={(value) => {
            const picked = value.slice(0, value.indexOf(':')) as Trigger['kind']
            if (picked === 'after' && kind === 'after') return
            onChange({
              kind: picked,
              key: picked === 'after' ? FIRST_DELAY_MS : value.slice(picked.length + 1),
            })
          }}
        />
      </Row>
      {kind === 'after' && (
        <Row label="Delay">
          <Choice
            label="Delay"
            value={key}
            options={delays.map((value) => ({ value, group: 'Named delays' }))}
            typings={[
              {
                kind: 'milliseconds',
                example: FIRST_DELAY_MS,
                text: isNumber ? key : undefined,
                onCommit: setKeyed('after'),
              },
            ]}
            onPick={setKeyed('after')}
          />
        </Row>
      )}
    </>
  )
}

function Target({
  source,
  target,
  onChange,
}: {
  source: State
  target: unknown
  onChange(to?: string): void
}) {
  const { outline, paths } = useSession()
  const named = [...new Set([...outline.states.map(({ path }) => path), ...paths])]
    .flatMap((path) => findBelow(outline.root, path) ?? [])
    .sort((a, b) => outline.states.indexOf(a.state) - outline.states.indexOf(b.state))
  const found = findTarget(outline, source, target)
  const options = [
    { value: '', label: 'Stay' },
    ...(source.parent ? [{ value: '$previous', label: 'The previous state' }] : []),
    ...named.map(({ state, rest }) => ({
      value: targetText(source, state, rest),
      label: state.path + rest,
      group: 'States',
    })),
  ]
  const value = found ? targetText(source, found.state, found.rest) : textOf(target)
  return <Select label="Go to" value={value} options={options} onPick={(to) => onChange(to || undefined)} />
}

/** Gives what an edit needs for a transition to end up last under `trigger`: its event, and its selection. */
function useArrival(source: State) {
  const { session, outline } = useSession()
  return (trigger: Trigger) => ({
    declared: trigger.kind === 'on' ? declare(outline, session.preview.bindings, trigger.key) : [],
    selection: { transition: transitionId(source, trigger, candidatesOf(source, trigger).length) },
  })
}

/** Nothing is written until it is added, since a half-made transition would move the preview's agents. */
export function NewTransitionForm({ source, to }: { source: State; to: State | undefined }) {
  const { session } = useSession()
  const arrival = useArrival(source)
  const [trigger, setWhen] = useState<Trigger>({ kind: 'always', key: '' })
  const [guard, setGuard] = useState<unknown>()
  const [target, setTarget] = useState(to?.parent && targetText(source, to))

  function add(): void {
    const { declared, selection } = arrival(trigger)
    session.edit([...declared, ...addTransition(source, trigger, { guard, target })], selection)
  }

  return (
    <>
      <h2>New transition from {labelOf(source)}</h2>
      <When source={source} trigger={trigger} onChange={setWhen} />
      <Row label="Go to">
        <Target source={source} target={target} onChange={setTarget} />
      </Row>
      <Row label="Guard">
        <Guard value={guard} onChange={setGuard} />
      </Row>
      <footer>
        <button type="button" className="primary" onClick={add}>
          Add transition
        </button>
        <button type="button" onClick={() => session.select(source)}>
          Cancel
        </button>
      </footer>
    </>
  )
}

export function TransitionForm({ transition }: { transition: Transition }) {
  const { session, problems } = useSession()
  const { source, trigger, index, place, config, written } = transition
  const arrival = useArrival(source)
  const set = (key: string) => (value: unknown) => session.edit(setKey(transition, key, value))
  const candidates = candidatesOf(source, trigger).length
  const isBare = typeof written === 'string'
  const hasOwnProblem = problems.some(({ path }) => `${path}` === `${place}`)
  const { weights, scores } = useNames()

  /** Weights and scores do not mix, so one hides the other. */
  const amount = (key: 'weight' | 'score', label: string, names: string[], rival: string) =>
    (config[rival] === undefined || config[key] !== undefined) && (
      <Row label={label} place={[...place, key]}>
        <Amount
          label={label}
          names={names}
          value={config[key]}
          onChange={(value) => session.edit(setAmount(transition, key, value))}
        />
      </Row>
    )

  function changeTrigger(next: Trigger): void {
    if (next.kind === trigger.kind && (!isKeyed(next.kind) || next.key === trigger.key)) return
    const { declared, selection } = arrival(next)
    session.edit([...declared, ...setTrigger(transition, next)], selection)
  }

  return (
    <>
      <h2>
        Transition from{' '}
        <button type="button" className="link" onClick={() => session.select(source)}>
          {labelOf(source)}
        </button>
      </h2>
      <When source={source} trigger={trigger} onChange={changeTrigger} />
      {!isBare && hasOwnProblem && <ProblemsAt place={place} />}
      <Row label="Go to" place={isBare ? place : [...place, 'target']}>
        <Target source={source} target={config.target} onChange={set('target')} />
      </Row>
      <Row label="Guard" place={[...place, 'guard']}>
        <Guard value={config.guard} onChange={set('guard')} />
      </Row>
      {amount('weight', 'Weight', weights, 'score')}
      {amount('score', 'Score', scores, 'weight')}
      <Actions label="Do" place={[...place, 'actions']} value={config.actions} first={spellOut(transition)} />
      <Check
        label="Exit and re-enter the source"
        place={[...place, 'reenter']}
        isOn={config.reenter === true}
        onChange={(isOn) => set('reenter')(isOn || undefined)}
      />
      <footer>
        {candidates > 1 && (
          <button
            type="button"
            disabled={index === 0}
            title="Without weights or scores, the first candidate whose guard passes is taken"
            onClick={() =>
              session.edit(tryEarlier(transition), { transition: transitionId(source, trigger, index - 1) })
            }
          >
            {`Try earlier (${index + 1} of ${candidates})`}
          </button>
        )}
        <button type="button" onClick={() => session.remove(transition)}>
          Delete transition
        </button>
      </footer>
    </>
  )
}
