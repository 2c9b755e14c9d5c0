import { isIn, timeInState } from 'bitstate'
import { CastleMachine, isOver } from '../sim/castle.ts'
import { countCreeps, isLastWave } from '../sim/castle-bindings.ts'
import type { Game } from '../sim/components.ts'
import { TOWERS, WAVES } from '../sim/rules.ts'
import { TOWER_COLOURS } from './art.ts'

export function find<T extends HTMLElement = HTMLInputElement>(selector: string) {
  const element = document.querySelector<T>(selector)
  if (!element) throw new Error(`The page has no ${selector}`)
  return element
}

// A screen reader repeats a live region whenever it is written to.
export function show(selector: string, text: string) {
  if (find(selector).textContent !== text) find(selector).textContent = text
}

export function addTowerChoices() {
  const choices = TOWERS.map(({ name, cost, blast, damage }, kind) => {
    const effect = !damage ? 'slows a group' : blast ? 'hits and stuns a group' : 'hits one, fast'
    return `<label><input type="radio" name="tower" value="${kind}" ${kind ? '' : 'checked'} />
      <b style="color: ${TOWER_COLOURS[kind]}">${name}</b> ${cost} gold, ${effect}</label>`
  })
  find('#towers').insertAdjacentHTML('beforeend', choices.join(''))
}

export const chosenKind = () => Number(find('#towers :checked').value)

export function drawHud(world: Game) {
  const { castle } = world
  const { lives, gold, wave, restMs } = world.components.Castle
  const restLeftMs = restMs[castle] - timeInState(world, castle, CastleMachine, 'standing.resting')
  const progress = isIn(world, castle, CastleMachine, 'standing.resting')
    ? `Wave ${wave[castle] + 1} of ${WAVES.length} starts in ${Math.ceil(restLeftMs / 1000)} s`
    : `Wave ${wave[castle]} of ${WAVES.length}  ·  Creeps ${countCreeps(world).toLocaleString('en')}`
  const outcome = isIn(world, castle, CastleMachine, 'won') ? 'You win!' : 'The castle has fallen'
  show('#score', `Lives ${Math.max(0, lives[castle])}  ·  Gold ${gold[castle]}  ·  ${progress}`)
  show('#outcome', isOver(world) ? outcome : '')
  find('#horde').disabled = isOver(world) || isLastWave(world)
}
