import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js'
import { parse } from 'yaml'
import { defineTeam, TeamError, type TeamSheet } from './team.ts'

const MAX_CHARACTERS = 100_000

/** Reads the text of a team file, JSON or YAML. Throws a `TeamError` that names `source` and the field or line. */
export function parseTeam(contents: string | Uint8Array, source = 'team'): TeamSheet {
  const text = typeof contents === 'string' ? contents : legacyHookDecode(contents)
  if (text.length > MAX_CHARACTERS) {
    throw new TeamError(`${source}: is over ${MAX_CHARACTERS} characters long, so it is not a team file`)
  }
  let data: unknown
  try {
    data = parse(text.replace(/\r\n?/g, '\n'), { merge: true, logLevel: 'error' })
  } catch (error) {
    const reason = (error as Error).message.split('\n')[0]?.replace(/:$/, '')
    throw new TeamError(`${source}: is not valid JSON or YAML: ${reason}`, { cause: error })
  }
  return defineTeam(data, source)
}
