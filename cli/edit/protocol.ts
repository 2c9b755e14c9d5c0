// What the server and its page say to each other, as JSON.
import type { Names } from 'bitstate/authoring'

/** `GET /api/project` */
export interface Project {
  /** The game's, if `--bindings` was given. */
  readonly names?: Names
  /** Where new files may go, each with `/` at its end unless it is the working directory. */
  readonly folders: readonly string[]
}

/** `GET /api/files` gives a list of these. */
export interface DiskFile {
  /** From the working directory, with `/` between folders. */
  readonly name: string
  /** The absolute path, which tells one game's files from another's. */
  readonly location: string
  /** Null if it is gone or cannot be read, and then `problem` says why. */
  readonly text: string | null
  readonly problem?: string
}

/** `PUT /api/files`. The answer is the `DiskFile`, with status 409 if it did not hold `base` and was left alone. */
export interface Save {
  readonly name: string
  readonly text: string
  /** The text that the edits began from; null for a file that should not exist. */
  readonly base: string | null
}
