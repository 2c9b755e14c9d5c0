import { type Command, InvalidArgumentError } from 'commander'

function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65535)
    throw new InvalidArgumentError('Give a number up to 65535.')
  return Number(text)
}

export function addEditCommand(program: Command): void {
  program
    .command('edit')
    .description('serve the editor for machine files on a local address')
    .argument('<paths...>', 'machine files, or folders that hold some')
    .option('--port <number>', 'the port to listen on; 0 takes any that is free', parsePort)
    .option('--bindings <module>', 'a module that exports the game’s bindings, for their names')
    .action(async (paths, flags) => (await import('./run.ts')).edit(paths, flags))
}
