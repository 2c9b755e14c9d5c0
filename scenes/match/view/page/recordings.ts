import { saveFile } from '../../../app/files.ts'
import type { Kit } from '../../../app/kit/kit.ts'
import { goToRecording } from '../address.ts'
import type { Session } from '../playback/session.ts'

const RECORDING_FILE = { mostBytes: 256_000_000 }

export const fileNameOf = ({ match }: Session) => `match-${match.setup.seed}.rec`

export function addRecordingButtons(kit: Kit, session: Session): void {
  kit.heading('Recording')
  kit.button('Save recording', () => {
    saveFile(fileNameOf(session), session.recording.save())
    session.hasUnsavedPlay = false
  })
  kit.button('Open recording', () =>
    kit.pickFile(RECORDING_FILE, (name, bytes) => goToRecording(kit, { name, bytes })),
  )
}
