// Runs a folder of statechart cases: { name, machine, initial, steps: [{ afterMs?, event, expect }] }.
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { addEntity, createWorld } from 'bitecs'
import { addMachine, addSimulation, defineEvent, defineMachine, getStates, sendNow, step } from 'bitstate'

function play({ machine: config, initial, steps }) {
  const world = createWorld()
  addSimulation(world, { tickRate: 1000 })
  const machine = defineMachine(config)
  const eid = addEntity(world)
  addMachine(world, eid, machine)
  const check = (when, expected) => {
    const leaves = getStates(world, eid, machine).map((path) => path.split('.').at(-1))
    const [got, wanted] = [leaves, expected].map((keys) => [...keys].sort().join(', '))
    if (got !== wanted) throw new Error(`${when}: expected ${wanted}, but got ${got}`)
  }
  check('at the start', initial)
  for (const [i, { afterMs = 0, event, expect }] of steps.entries()) {
    for (let ms = 0; ms < afterMs; ms++) step(world)
    sendNow(world, eid, defineEvent(event))
    check(`step ${i + 1} (${event})`, expect)
  }
}

const folder = process.argv[2]
const files = readdirSync(folder, { recursive: true })
  .filter((file) => file.endsWith('.json'))
  .sort()
let passed = 0
for (const file of files) {
  try {
    play(JSON.parse(readFileSync(join(folder, file), 'utf8')))
    passed++
  } catch (error) {
    console.log(`FAIL ${file}: ${error.message}`)
  }
}
console.log(`${passed} of ${files.length} cases pass`)
process.exitCode = files.length > 0 && passed === files.length ? 0 : 1
