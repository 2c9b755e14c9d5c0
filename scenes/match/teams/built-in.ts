import { defineTeam, type TeamSheet } from './team.ts'

const squad = (names: string) => names.split(' ').map((name) => ({ name }))

/** Invented clubs. The first two are equal, play by default, and are the ones that calibration measures. */
export const TEAMS = {
  reds: defineTeam({
    name: 'Redbridge',
    colours: { shirt: '#d7263d', keeper: '#f2c230' },
    players: squad('Hale Okoro Brandt Sousa Pike Ferro Lund Adeyemi Marsh Costa Novak'),
  }),
  blues: defineTeam({
    name: 'Bluewater',
    colours: { shirt: '#2364d2', keeper: '#f28cc8' },
    players: squad('Roca Tanaka Weiss Diallo Quinn Moreau Berg Ilic Vega Kamara Rossi'),
  }),
  pressers: defineTeam({
    name: 'Highgate Wasps',
    colours: { shirt: '#f7d117', keeper: '#9b5de5' },
    formation: '4-3-3',
    tactics: { lineHeight: 0.85, pressing: 0.9, directness: 0.3 },
    players: squad('Falk Mensah Ortiz Dahl Reyes Kovac Amadi Sato Leroy Bako Finch'),
  }),
  counters: defineTeam({
    name: 'Stonewall Town',
    colours: { shirt: '#f4f4f0', keeper: '#ff7f2a' },
    formation: '3-5-2',
    tactics: { lineHeight: 0.2, pressing: 0.2, directness: 0.85 },
    players: squad('Groves Petrov Stone Keane Abara Lima Holt Yilmaz Doyle Brock Nunez'),
  }),
  stars: defineTeam({
    name: 'Northern Stars',
    colours: { shirt: '#1b1f2a', keeper: '#3ddad7' },
    formation: '4-2-3-1',
    ability: 85,
    players: squad('Aalto Duarte Eze Varga Blom Serra Haddad Mori Castel Oyelar Strand'),
  }),
} as const satisfies Record<string, TeamSheet>
