import type { Command } from 'commander'

/** Loaded on use, so that other commands start without the parsers. */
const commands = () => import('./commands.ts')

const BINDINGS = ['--bindings <module>', "a .js or .ts module that exports the game's bindings"] as const

export function addAuthoringCommands(program: Command): void {
  program
    .command('check')
    .description('find the errors in machine, tree and wiring files, and warn of likely mistakes')
    .argument('<files...>', 'JSON or YAML')
    .option(...BINDINGS)
    .option('--strict', 'fail on warnings too')
    .option('--json', 'print the problems as one JSON list')
    .action(async (files, flags) => (await commands()).check(files, flags))
  program
    .command('graph')
    .description('print a machine, tree or wiring file as a Mermaid diagram')
    .argument('<file>', 'JSON or YAML')
    .option(...BINDINGS)
    .action(async (file, flags) => (await commands()).graph(file, flags))
  program
    .command('odds')
    .description('print the exact probability of each state of a machine after some events')
    .argument('<file>', 'JSON or YAML')
    .option(...BINDINGS)
    .option('--events <names>', 'the events in order, with commas between', '')
    .option('--json', 'print one JSON list instead of a table')
    .action(async (file, flags) => (await commands()).odds(file, flags))
  program
    .command('types')
    .description(
      "write FILE.d.ts beside each machine file, with its paths, its context and the game's names that it needs",
    )
    .argument('<files...>', 'JSON or YAML')
    .action(async (files) => (await commands()).types(files))
}
