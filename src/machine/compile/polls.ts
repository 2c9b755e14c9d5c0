// A poll is the list of guards that `always` asks of an entity, given its states, for as long as all say no.
// Each entity's is cached (see src/machine/run/poll.ts), so that polling reads no row.
import { type Chart, type Poll, ROOT, type Transition } from './chart.ts'

/** Many regions that each have `always` combine in too many ways to keep. Past this, there are no new polls. */
const MAX_POLLS = 4096

type Found = Poll | null | undefined

/** An `always` that has arrived is not asked, unless it has a score: then it has to be able to win, and stay. */
export const isSkipped = (candidate: Transition, cells: Int32Array, row: number): boolean =>
  candidate.score === null && hasArrived(candidate, cells, row)

export function hasArrived({ arrival }: Transition, cells: Int32Array, row: number): boolean {
  for (let i = 0; i < arrival.length; i++) {
    const deepest = cells[row + arrival[i].lane]
    if (deepest < arrival[i].index || deepest > arrival[i].last) return false
  }
  return arrival.length > 0
}

/** The poll for this row: null if there is nothing to ask, and undefined if the chart has no room for it. */
export function pollOf(chart: Chart, cells: Int32Array, row: number): Found {
  const { pollsByState } = chart
  if (pollsByState === null) return prepend(chart, cells, row, 0, null)
  if (pollsByState[cells[row]] === undefined) pollsByState[cells[row]] = prepend(chart, cells, row, 0, null)
  return pollsByState[cells[row]]
}

/** Puts the candidates of a lane and its regions before the poll `rest`. They are asked in the reverse of this order. */
function prepend(chart: Chart, cells: Int32Array, row: number, lane: number, rest: Found): Found {
  const deepest = cells[row + lane]
  if (deepest < ROOT) return rest
  const { kind, children } = chart.states[deepest]
  if (kind === 'parallel' && children.length === 0) return rest
  let poll = prependState(chart, cells, row, deepest, rest)
  for (let i = children.length - 1; kind === 'parallel' && i >= 0; i--) {
    poll = prepend(chart, cells, row, children[i].lane, poll)
  }
  return poll
}

function prependState(chart: Chart, cells: Int32Array, row: number, index: number, rest: Found): Found {
  const { above, always } = chart.states[index]
  let poll = above < ROOT ? rest : prependState(chart, cells, row, above, rest)
  for (let i = always.length - 1; i >= 0 && poll !== undefined; i--) {
    if (!isSkipped(always[i], cells, row)) poll = pollFor(chart, always[i], poll)
  }
  return poll
}

function pollFor({ polls }: Chart, candidate: Transition, next: Poll | null): Found {
  const known = candidate.polls.get(next)
  if (known !== undefined || polls.length === MAX_POLLS) return known
  const { guard, weight, score, source } = candidate
  const isDecisive = guard !== null && weight === null && score === null
  const poll: Poll = {
    place: polls.length,
    candidate,
    guard: isDecisive ? guard.run : null,
    params: guard?.params,
    isPeriodic: source.every !== null,
    next,
  }
  candidate.polls.set(next, poll)
  polls.push(poll)
  return poll
}
