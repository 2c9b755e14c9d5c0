// The controls that the forms are made of.
import { type ReactNode, useLayoutEffect, useMemo, useState } from 'react'
import { isWithin } from '../../authoring/edit/outline.ts'
import type { Place } from '../../machine/define/problems.ts'
import { type Names, namesIn } from '../model/names.ts'
import { useSession } from '../session/context.ts'

export function useNames(): Names {
  const { session, outline } = useSession()
  return useMemo(() => namesIn(outline, session.preview.bindings), [outline, session])
}

/** A number or true or false as such, nothing for empty text, and other text as it is. */
export function typed(text: string): unknown {
  if (text === 'true' || text === 'false') return text === 'true'
  if (text.trim() === '') return undefined
  return Number.isFinite(Number(text)) ? Number(text) : text
}

/** The problems at a place in the file, and below it. */
export function ProblemsAt({ place }: { place: Place }) {
  const here = useSession().problems.filter(({ path }) => isWithin(path, place))
  return here.map(({ severity, message, range }) => (
    <p key={`${range} ${message}`} className={`note ${severity}`}>
      {message}
    </p>
  ))
}

export function Row({ label, place, children }: { label: string; place?: Place; children: ReactNode }) {
  return (
    <div className="field">
      <span>{label}</span>
      <div>
        {children}
        {place && <ProblemsAt place={place} />}
      </div>
    </div>
  )
}

interface TextProps {
  readonly label: string
  readonly value: string
  readonly placeholder?: string
  readonly takesFocus?: boolean
  onCommit(text: string): void
}

const focusAll = (input: HTMLInputElement | null) => input?.select()

/** Commits on Enter or on leaving it, and Escape takes the typing back. It then shows what the file holds. */
export function Text({ label, value, placeholder, takesFocus, onCommit }: TextProps) {
  const { typing: keyboard } = useSession().session
  const [typing, setTyping] = useState<string>()
  useLayoutEffect(() => {
    if (typing === undefined) return
    keyboard.pending.set(() => {
      setTyping(undefined)
      if (typing.trim() !== value) onCommit(typing.trim())
    })
    return () => keyboard.pending.set(undefined)
  })
  return (
    <input
      aria-label={label}
      value={typing ?? value}
      placeholder={placeholder}
      spellCheck={false}
      ref={takesFocus ? focusAll : undefined}
      onChange={({ target }) => setTyping(target.value)}
      onBlur={() => keyboard.leave()}
      onKeyDown={({ key }) => {
        if (key === 'Enter') keyboard.finish()
        if (key === 'Escape') setTyping(undefined)
      }}
    />
  )
}

export interface Option {
  readonly value: string
  readonly label?: string
  readonly group?: string
}

interface SelectProps {
  readonly label: string
  readonly value: string
  readonly options: readonly Option[]
  onPick(value: string): void
}

export const optionsOf = (names: readonly string[], group?: string): Option[] =>
  names.map((value) => ({ value, group }))

/** A value that is not among the options is added to them, so that the list never hides what the file says. */
export function Select({ label, value, options, onPick }: SelectProps) {
  const all = options.some((option) => option.value === value) ? options : [{ value }, ...options]
  const inGroup = (name?: string) =>
    all
      .filter(({ group }) => group === name)
      .map((option) => (
        <option key={option.value} value={option.value}>
          {option.label ?? option.value}
        </option>
      ))
  return (
    <select aria-label={label} value={value} onChange={({ target }) => onPick(target.value)}>
      {inGroup(undefined)}
      {[...new Set(all.flatMap(({ group }) => group ?? []))].map((group) => (
        <optgroup key={group} label={group}>
          {inGroup(group)}
        </optgroup>
      ))}
    </select>
  )
}

/** A way to give a value by typing, such as an expression. */
export interface Typing {
  readonly kind: string
  readonly example: string
  /** What the file holds now, if it is of this kind. */
  readonly text?: string
  onCommit(text: string): void
}

/** No name holds a line break, so these values cannot be taken for one. */
const keyOf = ({ kind }: Typing) => `\n${kind}`

/** A list, some of whose entries open a field to type in. */
export function Choice({ typings, ...list }: SelectProps & { typings: readonly Typing[] }) {
  const [opened, setOpened] = useState<string>()
  const current = typings.find((each) => (opened ? keyOf(each) === opened : each.text !== undefined))
  const entries = typings.map((each) => ({
    value: keyOf(each),
    label: `${each.kind[0].toUpperCase()}${each.kind.slice(1)}…`,
  }))
  return (
    <>
      <Select
        label={list.label}
        value={current ? keyOf(current) : list.value}
        options={[...list.options, ...entries]}
        onPick={(value) => {
          const isTyping = value.startsWith('\n')
          setOpened(isTyping ? value : undefined)
          if (!isTyping) list.onPick(value)
        }}
      />
      {current && (
        <Text
          key={current.kind}
          label={`${list.label}: ${current.kind}`}
          value={current.text ?? ''}
          placeholder={current.example}
          takesFocus={opened !== undefined}
          onCommit={(text) => {
            setOpened(undefined)
            current.onCommit(text)
          }}
        />
      )}
    </>
  )
}

interface CheckProps {
  readonly label: string
  readonly place: Place
  readonly isOn: boolean
  onChange(isOn: boolean): void
}

export function Check({ label, place, isOn, onChange }: CheckProps) {
  return (
    <Row label="" place={place}>
      <label>
        <input type="checkbox" checked={isOn} onChange={() => onChange(!isOn)} />
        {label}
      </label>
    </Row>
  )
}

export function RemoveButton({ label, onClick }: { label: string; onClick(): void }) {
  return (
    <button type="button" className="remove" aria-label={label} title={label} onClick={onClick}>
      ×
    </button>
  )
}
