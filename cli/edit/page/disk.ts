// The page's side of the files on disk. Beside each draft is kept its base, the text of the file that it began from.
// A draft that differs from its base is unsaved, and a file that differs from it was changed by something else.
import { checkMachine } from 'bitstate/authoring'
import {
  ask,
  draftText,
  messageOf,
  migrationBetween,
  outlineOf,
  type Session,
  Store,
  storeText,
} from 'bitstate/editor'
import type { DiskFile, Project, Save } from '../protocol.ts'

const STOPPED =
  'The bitstate edit command has stopped. Your draft is kept: start the command again to save it.'
const CONFLICT = 409

export const draftKeyOf = ({ location }: DiskFile) => `disk/${location}`
const baseKeyOf = ({ location }: DiskFile) => `disk-base/${location}`
export const baseOf = (file: DiskFile) => draftText(baseKeyOf(file))
export const isUnsaved = (file: DiskFile) => (draftText(draftKeyOf(file)) ?? baseOf(file)) !== baseOf(file)

async function call<Body>(path: string, init?: RequestInit): Promise<{ status: number; body: Body }> {
  const response = await fetch(`api/${path}`, init).catch(() => Promise.reject(new Error(STOPPED)))
  const body = await response.json()
  if (!response.ok && response.status !== CONFLICT) throw new Error(body.error)
  return { status: response.status, body }
}

/** The game reloads a file without knowing what was renamed in it, and so does a saved game. */
function adviceOnRenames(before: string, after: string): string {
  const [old, next] = [before, after].map((text) =>
    outlineOf(checkMachine(text, { standIns: true }).config ?? {}),
  )
  const migrate = migrationBetween(old, next)
  if (!migrate) return ''
  return ` For your game and its saves to follow what was renamed, give reloadMachine and restore { migrate: ${JSON.stringify(migrate)} }.`
}

export const readProject = async () => (await call<Project>('project')).body

export class Disk {
  readonly files = new Store<readonly DiskFile[]>([])
  /** Why the files could not be read last time, if they could not. */
  readonly trouble = new Store('')
  /** By name, for `use`. It is always the same object. */
  readonly texts: Record<string, string> = Object.create(null)
  /** Calls go one at a time, so that a list read before a save is never taken for a change after it. */
  private queue: Promise<unknown> = Promise.resolve()

  find(name: string | null): DiskFile | undefined {
    return this.files.value.find((file) => file.name === name)
  }

  refresh(): Promise<void> {
    return this.inTurn(async () => {
      try {
        const { body } = await call<DiskFile[]>('files')
        if (JSON.stringify(body) !== JSON.stringify(this.files.value)) this.take(body)
        this.trouble.set('')
      } catch (error) {
        this.trouble.set(messageOf(error))
      }
    })
  }

  /** Makes the file's text the base of a draft that does not exist yet. */
  begin(file: DiskFile): void {
    if (draftText(draftKeyOf(file)) === undefined) storeText(baseKeyOf(file), file.text ?? '')
  }

  /** A draft with nothing unsaved follows the file. */
  follow(session: Session, file: DiskFile): void {
    const { text } = file
    if (text === null || text === baseOf(file)) return
    if (text === session.text) storeText(baseKeyOf(file), text)
    else if (session.text === baseOf(file) && !session.typing.pending.value) this.load(session, file)
  }

  /** What the draft held stays one Undo away. */
  load(session: Session, file: DiskFile): void {
    const { text } = file
    if (text === null) return
    storeText(baseKeyOf(file), text)
    session.change(() => text)
    session.say('Loaded the file as it is on disk. Undo brings back what was here.', 'fine')
  }

  /** Throws if the name is taken or is not allowed. */
  async create(name: string, text: string): Promise<DiskFile> {
    const { isSaved, file } = await this.put({ name, text, base: null })
    if (!isSaved) throw new Error(`${name} exists already.`)
    return file
  }

  /** Asks before it writes over a change made by something else. */
  async save(session: Session, file: DiskFile, base: string | null = baseOf(file) ?? null): Promise<void> {
    session.typing.finish()
    const { text } = session
    const { isSaved, file: now } = await this.put({ name: file.name, text, base })
    if (isSaved) {
      const advice = adviceOnRenames(base ?? text, text)
      return session.say(`Saved ${file.name}.${advice}`, advice ? 'warning' : 'fine')
    }
    if (now.text === session.text) return
    const isGone = now.text === null
    const choice = await ask(
      `${file.name} ${isGone ? 'is no longer on disk' : 'has changed on disk'}`,
      isGone
        ? 'It was moved or deleted after you opened it.'
        : 'Something else wrote it after you began these edits. Whichever version you do not keep stays one Undo away.',
      isGone ? ['Save it again'] : ['Load the file from disk', 'Overwrite it with mine'],
    )
    if (choice < 0) return
    if (!isGone && choice === 0) return this.load(session, now)
    const mine = session.text
    session.change(() => now.text ?? mine)
    session.change(() => mine)
    return this.save(session, now, now.text)
  }

  private put(save: Save): Promise<{ isSaved: boolean; file: DiskFile }> {
    return this.inTurn(async () => {
      const { status, body: file } = await call<DiskFile>('files', {
        method: 'PUT',
        body: JSON.stringify(save),
      })
      const isSaved = status !== CONFLICT
      if (isSaved) storeText(baseKeyOf(file), save.text)
      const others = this.files.value.filter(({ name }) => name !== file.name)
      this.take([...others, file].sort((a, b) => (a.name < b.name ? -1 : 1)))
      return { isSaved, file }
    })
  }

  private take(files: readonly DiskFile[]): void {
    for (const name of Object.keys(this.texts)) delete this.texts[name]
    for (const { name, text } of files) if (text !== null) this.texts[name] = text
    this.files.set(files)
  }

  private inTurn<Value>(task: () => Promise<Value>): Promise<Value> {
    const done = this.queue.then(task)
    this.queue = done.catch(() => {})
    return done
  }
}
