import { defineEvent } from 'bitstate'

export const Hit = defineEvent('hit', { damage: 'number' })
export const Stun = defineEvent('stun')
export const Chill = defineEvent('chill')
export const Slain = defineEvent('slain', { bounty: 'number' })
export const Breach = defineEvent('breach')
export const CallHorde = defineEvent('callHorde')
