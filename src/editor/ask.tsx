import { createRoot } from 'react-dom/client'

/** Asks in a dialog, and gives the position of the choice, or -1 for Cancel. The first choice must be a safe one. */
export function ask(question: string, detail: string, choices: readonly string[]): Promise<number> {
  const holder = document.body.appendChild(document.createElement('div'))
  const root = createRoot(holder)
  return new Promise((resolve) => {
    function answer(value: string): void {
      root.unmount()
      holder.remove()
      resolve(value === '' ? -1 : Number(value))
    }
    root.render(
      <dialog
        className="editor-question"
        aria-label={question}
        ref={(dialog) => dialog?.showModal()}
        onKeyDown={(event) => event.stopPropagation()}
        onClose={({ currentTarget }) => answer(currentTarget.returnValue)}
      >
        <form method="dialog">
          <h2>{question}</h2>
          <p>{detail}</p>
          {choices.map((choice, i) => (
            <button type="submit" key={choice} value={i} className={i === 0 ? 'primary' : undefined}>
              {choice}
            </button>
          ))}
          <button type="submit" value="">
            Cancel
          </button>
        </form>
      </dialog>,
    )
  })
}
