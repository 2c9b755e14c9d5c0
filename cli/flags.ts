import type { Command } from 'commander'

/**
 * Commander keeps only the last value of a repeated flag, and takes the next flag for a missing value. This makes
 * each an error in all of the program's commands. A flag that is declared as `<values...>` adds up instead.
 */
export function refuseLostValues(program: Command): void {
  for (const command of program.commands) {
    for (const option of command.options.filter(({ required }) => required)) {
      let isGiven = false
      command.on(`option:${option.name()}`, (value: string) => {
        if (value.startsWith('--'))
          command.error(`error: option '${option.flags}' needs a value before ${value}`)
        if (isGiven && !option.variadic) command.error(`error: option '${option.flags}' is given twice`)
        isGiven = true
      })
    }
  }
}
