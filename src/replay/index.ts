export { DivergenceError } from './divergence.ts'
export { openRecording, readRecording, startRecording } from './recording.ts'
export { type SyncTestOptions, syncTest } from './sync-test.ts'
export type { OpenRecordingOptions, Recording, RecordingInfo, StartRecordingOptions } from './types.ts'
