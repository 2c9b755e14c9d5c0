// Which file is open, and what the page's controls do.
import { step } from 'bitstate'
import { createStandIns } from 'bitstate/authoring'
import { messageOf, newMachine, previewStandIns, Session, Store } from 'bitstate/editor'
import type { Project } from '../protocol.ts'
import { Disk, draftKeyOf } from './disk.ts'
import { PageLoop } from './loop.ts'

export class App {
  readonly disk = new Disk()
  readonly loop = new PageLoop()
  readonly project: Project
  readonly opened = new Store<{ name: string; session: Session } | undefined>(undefined)
  private readonly mount: (session: Session) => () => void
  private unmount: (() => void) | undefined
  private isSaving = false

  constructor(project: Project, mount: App['mount']) {
    this.project = project
    this.mount = mount
    this.disk.files.subscribe(() => this.followDisk())
  }

  get file() {
    return this.disk.find(this.opened.value?.name ?? null)
  }

  /** Opening the open file again starts its preview afresh. */
  open(name: string): void {
    const file = this.disk.find(name)
    if (!file) return
    this.unmount?.()
    const { names } = this.project
    const bindings = {
      ...(names ? createStandIns(names) : { standIns: true }),
      file: name,
      files: this.disk.texts,
    }
    this.disk.begin(file)
    const preview = previewStandIns({ loop: this.loop, seed: '1', step, bindings })
    const session = new Session(draftKeyOf(file), file.text ?? '', preview)
    this.disk.follow(session, file)
    this.unmount = this.mount(session)
    this.opened.set({ name, session })
    history.replaceState(null, '', `?${new URLSearchParams({ open: name })}`)
    document.title = `${name} · bitstate`
  }

  async save(): Promise<void> {
    const [session, file] = [this.opened.value?.session, this.file]
    if (!session || !file || this.isSaving) return
    this.isSaving = true
    await this.disk.save(session, file).catch((error) => session.say(`Not saved. ${messageOf(error)}`))
    this.isSaving = false
  }

  async create(): Promise<void> {
    const typed = prompt('The new file’s path', `${this.project.folders[0]}machine.yaml`)?.trim()
    if (!typed) return
    const name = /\.(ya?ml|json)$/i.test(typed) ? typed : `${typed}.yaml`
    const id = name.replace(/^.*\/|\..*$/g, '')
    try {
      this.open((await this.disk.create(name, newMachine(id, /\.json$/i.test(name)))).name)
    } catch (error) {
      alert(messageOf(error))
    }
  }

  private followDisk(): void {
    const [session, file] = [this.opened.value?.session, this.file]
    if (!session || !file) {
      const first = this.disk.files.value.find(({ text }) => text !== null)
      const wanted = this.disk.find(new URLSearchParams(location.search).get('open')) ?? first
      if (wanted) this.open(wanted.name)
      return
    }
    // A file that this one uses may have changed.
    session.check()
    this.disk.follow(session, file)
  }
}
