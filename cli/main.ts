#!/usr/bin/env node
import { BitstateError } from 'bitstate'
import { Command } from 'commander'
import { addAuthoringCommands } from './authoring/index.ts'
import { addCalibrateCommand } from './calibrate/command.ts'
import { addMatchCommand } from './match/command.ts'
import { addReplayCommand } from './replay.ts'
import { addRunCommand } from './run/index.ts'

const program = new Command('bitstate').description('Statecharts and timed messages for bitecs games')
addMatchCommand(program)
addReplayCommand(program)
addCalibrateCommand(program)
addRunCommand(program)
addAuthoringCommands(program)

try {
  await program.parseAsync()
} catch (error) {
  if (!(error instanceof BitstateError)) throw error
  program.error(error.message)
}
