import { Needs } from '../../migration/needs.ts'
import { damaged } from '../codec/checks.ts'
import { decode } from '../codec/decoder.ts'
import { Encoder } from '../codec/encoder.ts'
import type { Buffers } from './buffers.ts'
import type { Constants } from './constants.ts'
import { loadFields } from './load-fields.ts'
import { Packer } from './pack.ts'
import { saveFields } from './save-fields.ts'
import type { FieldLoading } from './saved-field.ts'
import type { Shape } from './shape.ts'
import { Unpacker } from './unpack.ts'

/** A component's fields as they first were, for a restore to a time when the world had not seen it. */
export class Capture {
  private readonly constants: Constants
  private readonly buffers: Buffers
  private readonly words: Int32Array

  constructor(shape: Shape, { constants, buffers }: { constants: Constants; buffers: Buffers }) {
    const packer = new Packer('snapshot', constants, buffers)
    this.constants = constants
    this.buffers = buffers
    this.words = new Encoder().encode([saveFields(shape, packer), packer.finish()], 0)
  }

  /** Returns the step that writes them into a component of the same kind. */
  load(shape: Shape, loading: FieldLoading): () => void {
    const [fields, table] = decode(this.words, 0, damaged) as unknown[]
    const values = new Unpacker(table, this.constants, this.buffers, damaged)
    const writing = { ...loading.writing, format: 2, isOwn: true, values }
    const owner = { shape, name: shape.name, subject: shape.name, steps: [], users: () => new Int32Array(0) }
    const write = loadFields(owner, fields, { ...loading, writing, needs: new Needs() })
    return () => {
      writing.lastId = loading.writing.lastId
      write()
    }
  }
}
