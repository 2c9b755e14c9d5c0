#!/usr/bin/env node
import { BitstateError } from 'bitstate'
import { Command } from 'commander'
import { addAuthoringCommands } from './authoring/index.ts'
import { addCalibrateCommand } from './calibrate/command.ts'
import { addEditCommand } from './edit/command.ts'
import { refuseLostValues } from './flags.ts'
import { addMatchCommand } from './match/command.ts'
import { output } from './output.ts'
import { addReplayCommand } from './replay.ts'
import { addRunCommand } from './run/index.ts'

// A file over the size limit is a failed write like any other. Unless we listen, write-file-atomic makes it fatal.
process.on('SIGXFSZ', () => {})

const program = new Command('bitstate').description('Statecharts and timed messages for bitecs games')
program.configureOutput({ writeOut: (text) => output.write(text) })
addMatchCommand(program)
addReplayCommand(program)
addCalibrateCommand(program)
addRunCommand(program)
addAuthoringCommands(program)
addEditCommand(program)
refuseLostValues(program)

try {
  await program.parseAsync()
} catch (error) {
  if (!(error instanceof BitstateError)) throw error
  program.error(error.message)
}
