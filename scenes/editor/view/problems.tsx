import { useSession } from './session.ts'
import { useStore } from './store.ts'

/** Under the diagram: whether the preview runs this text, and each mistake as a link to its place. */
export function Problems({ onReveal }: { onReveal(): void }) {
  const { session, problems, refusal, isSaved } = useSession()
  const trouble = useStore(session.preview.monitor.trouble)
  const errors = problems.filter(({ severity }) => severity === 'error').length
  const alerts = [
    refusal,
    trouble,
    isSaved ? '' : 'This browser cannot store the draft. Export it to keep it.',
  ]
  const summary = `${errors} ${errors === 1 ? 'error' : 'errors'}. The preview waits for a valid version.`

  return (
    <section className="problems" aria-label="Problems">
      {alerts.filter(Boolean).map((alert) => (
        <p key={alert} className="error" role="alert">
          {alert}
        </p>
      ))}
      {errors > 0 && <p className="error">{summary}</p>}
      {errors === 0 && trouble === '' && <p className="fine">The preview is running this version.</p>}
      {problems.map((problem) => (
        <button
          type="button"
          key={`${problem.range} ${problem.path} ${problem.message}`}
          className={problem.severity}
          onClick={() => {
            onReveal()
            session.reveal(problem)
          }}
        >
          <b>{`${problem.line}:${problem.column}`}</b> {problem.message}
        </button>
      ))}
    </section>
  )
}
