import { createContext, use } from 'react'
import type { Session } from './session.ts'
import type { Status } from './status.ts'
import { useStore } from './store.ts'

export const SessionContext = createContext<Session | undefined>(undefined)

/** The session and its current status, for a component inside the editor. */
export function useSession(): Status & { readonly session: Session } {
  const session = use(SessionContext)
  if (!session) throw new Error('This component must be inside a SessionContext.')
  return { ...useStore(session.status), session }
}
