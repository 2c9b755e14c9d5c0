import { element } from './dom.ts'

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error))

export interface Notice {
  /** `retry` is a query to open with a full page load, since browsers remember a failed import until then. */
  show(headline: string, detail: string, retry?: string): void
  hide(): void
}

/** The one place where errors are shown. It floats over whichever scene is running. */
export function createNotice(parent: HTMLElement): Notice {
  const box = element('div', { className: 'notice', role: 'alert', hidden: true })
  parent.append(box)
  const hide = () => {
    box.hidden = true
    box.replaceChildren()
  }
  return {
    hide,
    show(headline, detail, retry) {
      box.replaceChildren(element('div', {}, element('strong', {}, headline), element('p', {}, detail)))
      if (retry !== undefined) {
        box.append(element('a', { className: 'button', href: retry || '?', target: '_self' }, 'Reload'))
      }
      box.append(element('button', { onclick: hide }, 'Dismiss'))
      box.hidden = false
    },
  }
}
