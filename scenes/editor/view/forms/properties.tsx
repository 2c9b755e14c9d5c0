import { stateAt } from '../../model/outline.ts'
import { selectedIn, useSession } from '../session.ts'
import { StateForm } from './state-form.tsx'
import { NewTransitionForm, TransitionForm } from './transition-form.tsx'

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
    <fieldset key={JSON.stringify([chosen.place, to])} disabled={!status.isParsed}>
      {form()}
    </fieldset>
  )
}
