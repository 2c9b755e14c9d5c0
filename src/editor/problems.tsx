import { useSession } from './session/context.ts'
import { useStore } from './session/store.ts'

/** Under the diagram: whether the preview runs this text, and each mistake as a link to its place. */
export function Problems({ onReveal }: { onReveal(): void }) {
  const { session, problems, usedProblems, message, isStored } = useSession()
  const trouble = useStore(session.preview.monitor.trouble)
  const errors = [...problems, ...usedProblems].filter(({ severity }) => severity === 'error').length
  const alerts = [
    trouble,
    isStored ? '' : 'This browser cannot store the draft. Save or export it to keep it.',
  ]
  const summary = `${errors} ${errors === 1 ? 'error' : 'errors'}. The preview waits for a valid version.`

  return (
    <section className="problems" aria-label="Problems">
      {message && (
        <p className={message.kind} role={message.kind === 'fine' ? 'status' : 'alert'}>
          {message.text}
        </p>
      )}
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
      {usedProblems.map(({ file, line, column, severity, message }) => (
        <div key={`${file} ${line} ${column} ${message}`} className={severity}>
          <b>{`${file}:${line}:${column}`}</b> {message}
        </div>
      ))}
    </section>
  )
}
