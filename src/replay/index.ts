export { DivergenceError } from './divergence.ts'
export { openRecording, readRecording, startRecording } from './recording.ts'
export type { OpenRecordingOptions, Recording, RecordingInfo, StartRecordingOptions } from './types.ts'
