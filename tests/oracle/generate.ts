// Seeded random charts in the shape that both engines read, and scripts to play on them.
import alea from 'seedrandom/lib/alea.js'

const EVENTS = ['a', 'b', 'c', 'a.x', 'a.x.y']
const KEYS = [...EVENTS, 'a', 'b', 'c', '*', 'a.*', 'a.x.*']

export function generate(seed) {
  const next = alea(String(seed), { state: true })
  const chance = (share) => next() < share
  const pick = (items) => items[Math.floor(next() * items.length)]
  const some = (most, make) => Array.from({ length: 1 + Math.floor(next() * most) }, make)
  const nodes = []

  function grow(parent, depth) {
    const id = `n${nodes.length}`
    const node = {
      id,
      parent,
      timed: chance(0.15),
      children: [],
      config: { id, entry: [note(`+${id}`)], exit: [note(`-${id}`)] },
    }
    nodes.push(node)
    if (depth >= 4 || (depth > 0 && chance(0.25 + 0.15 * depth))) {
      if (parent.config.type !== 'parallel' && parent.children.length > 0 && chance(0.2))
        node.config.type = 'final'
      return node
    }
    if (chance(0.3)) node.config.type = 'parallel'
    for (let count = 1 + Math.floor(next() * 3); count > 0; count--) node.children.push(grow(node, depth + 1))
    node.config.states = Object.fromEntries(node.children.map((child) => [child.id, child.config]))
    if (node.config.type !== 'parallel') node.config.initial = node.children[0].id
    if (depth > 0 && chance(0.35)) {
      const history = { id: `h${id}`, parent: node, children: [], history: true }
      history.config = { id: history.id, type: 'history', history: pick(['shallow', 'deep']) }
      if (chance(0.3)) history.config.target = pick(node.children).id
      node.config.states[history.id] = history.config
      nodes.push(history)
    }
    return node
  }

  const note = (text) => ({ type: 'note', params: { text } })
  const lineage = (node) => (node ? [...lineage(node.parent), node] : [])
  const inDistinctRegions = (a, b) => {
    const common = lineage(a).findLast((node) => lineage(b).includes(node))
    return common.config.type === 'parallel' && common !== a && common !== b
  }

  function targetsFor(source) {
    // XState 5.33 enters some states without exiting them, for the root or a history targeted from inside. That
    // doubles their timers, and among regions it can reach an impossible set of states.
    const allowed = (node) => {
      if (node === root) return source === root || !root.timed
      if (!node.history || !lineage(source).includes(node.parent)) return true
      return lineage(source).every(({ config, timed }) => config.type !== 'parallel' && !timed)
    }
    const near = nodes.filter((node) => node.parent === source.parent || node.parent === source)
    const first = pick((chance(0.5) ? near : nodes).filter(allowed))
    const others = first.history
      ? []
      : nodes.filter((node) => !node.history && inDistinctRegions(first, node))
    return others.length > 0 && chance(0.3) ? [first, pick(others)] : [first]
  }

  function written(source, target) {
    if (target.parent === source && chance(0.5)) return `.${target.id}`
    return target.parent && target.parent === source.parent && chance(0.5) ? target.id : `#${target.id}`
  }

  let transitions = 0
  function transition(source, eventless) {
    const config = { actions: [note(`t${transitions++}`)] }
    const targets = chance(0.85) ? targetsFor(source) : []
    if (targets.length > 0) config.target = targets.map((target) => written(source, target))
    if (chance(0.2)) config.reenter = true
    if (chance(0.1)) config.actions.push(raise())
    if (eventless)
      config.guard = {
        type: 'eventless',
        params: { flag: pick([0, 1, 2, 3]), targets: config.reenter ? [] : targets.map(({ id }) => id) },
      }
    else if (chance(0.2)) config.guard = { type: 'flag', params: { flag: pick([0, 1, 2, 3]) } }
    else if (chance(0.1))
      config.guard = {
        type: 'stateIn',
        params: { state: `#${pick(nodes.filter((node) => !node.history)).id}` },
      }
    return config
  }
  const raise = () => ({
    type: 'raise',
    params: chance(0.3) ? { event: pick(EVENTS), delay: pick([0, 10, 25]) } : { event: pick(EVENTS) },
  })

  const root = grow(null, 0)
  for (const node of nodes.filter(({ history, config }) => !history && config.type !== 'final')) {
    const { config } = node
    const candidates = () => some(2, () => transition(node))
    if (node.timed) config.after = Object.fromEntries(some(2, () => [pick([0, 10, 20, 35]), candidates()]))
    if (chance(0.8))
      config.on = Object.fromEntries(
        some(3, () => [pick(KEYS), chance(0.08) ? pick([{}, []]) : candidates()]),
      )
    if (chance(0.12)) config.always = some(2, () => transition(node, true))
    if (node !== root && node.children.length > 0 && chance(0.5)) config.onDone = candidates()
    if (chance(0.05)) pick([config.entry, config.exit]).push(raise())
  }
  const flags = () => [0, 1, 2, 3].map(() => chance(0.3))
  const script = Array.from({ length: 25 }, () =>
    chance(0.2) ? { ms: pick([5, 10, 30]) } : { event: pick(EVENTS), flags: flags() },
  )
  return { config: root.config, script }
}
