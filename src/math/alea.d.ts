// The package's own entry point crashes under plain Node's ESM loader, and this file has no types.
declare module 'seedrandom/lib/alea.js' {
  type State = { c: number; s0: number; s1: number; s2: number }
  export default function alea(seed: string, options: { state: true | State }): { (): number; state(): State }
}
