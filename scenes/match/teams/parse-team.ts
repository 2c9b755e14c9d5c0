import { type FileSource, parseFile } from 'bitstate/authoring'
import { defineTeam, type TeamSheet } from './team.ts'

/** Reads a team file, JSON or YAML, from its text or bytes. An error names `file` and the field or line. */
export function parseTeam(source: FileSource, file = 'team'): TeamSheet {
  return defineTeam(parseFile(source, file), file)
}
