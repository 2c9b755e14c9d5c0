import type { MouseEvent } from 'react'
import { stateAt } from '../../authoring/edit/outline.ts'
import { useSession } from '../session/context.ts'
import { selectedIn } from '../session/status.ts'
import { StateForm } from './state-form.tsx'
import { NewTransitionForm, TransitionForm } from './transition-form.tsx'

/** The first click has changed the form, so the second would press whichever button has come under the pointer. */
function ignoreSecondClick(event: MouseEvent): void {
  if (event.detail > 1 && event.target instanceof Element && event.target.closest('button'))
    event.stopPropagation()
}

const scrollToTop = (form: HTMLElement | null) => form?.parentElement?.scrollTo(0, 0)

/** The form for what is selected. It is locked while the text cannot be parsed, as no edit could be made. */
export function Properties() {
  const status = useSession()
  const chosen = selectedIn(status)
  const { to, isNew = false } = 'state' in status.selection ? status.selection : {}
  function form() {
    if ('trigger' in chosen) return <TransitionForm transition={chosen} />
    if (to === undefined) return <StateForm state={chosen} isNew={isNew} />
    return <NewTransitionForm source={chosen} to={stateAt(status.outline, to)} />
  }
  return (
    <fieldset
      key={status.visit}
      ref={scrollToTop}
      disabled={!status.isParsed}
      onClickCapture={ignoreSecondClick}
    >
      {form()}
    </fieldset>
  )
}
