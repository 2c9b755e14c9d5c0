import type { Simulation } from '../../../components/simulation.ts'
import { grown } from '../../collections/columns.ts'
import { streamAt, streamsOf } from '../../math/random.ts'
import { damaged, doublesIn, listIn, wordsIn } from '../codec/checks.ts'
import type { Section } from './section.ts'

/** The world's stream, the keys of the ids' streams, and each id's draws up to the last that has made any. */
function saveStreams(sim: Simulation): unknown {
  const { stream, keys, draws } = streamsOf(sim)
  const { c, s0, s1, s2 } = stream.state()
  let end = draws.length
  while (end > 0 && draws[end - 1] === 0) end--
  return [Float64Array.of(c, s0, s1, s2), keys, new Int32Array(draws.buffer, 0, end)]
}

/** Checks the saved streams, and returns the step that puts them back. */
function loadStreams(sim: Simulation, value: unknown): () => void {
  const what = 'its random streams'
  const saved = listIn(value, what)
  const [c, s0, s1, s2] = doublesIn(saved[0], what)
  const keys = wordsIn(saved[1], what)
  const draws = wordsIn(saved[2], what)
  if (keys.length !== 2 || c >>> 0 !== c || ![s0, s1, s2].every((part) => part >= 0 && part < 1))
    damaged(what)
  return () => {
    const streams = streamsOf(sim)
    streams.stream = streamAt({ c, s0, s1, s2 })
    streams.keys.set(keys)
    streams.draws = grown(streams.draws, draws.length)
    streams.draws.fill(0, draws.length).set(draws)
  }
}

export const random: Section = {
  name: 'random',
  save: ({ sim }) => saveStreams(sim),
  digest: ({ sim, add }) => add('random', (hash) => hash.value(saveStreams(sim))),
  load: (saved, { sim }) => ({ finish: loadStreams(sim, saved) }),
}
