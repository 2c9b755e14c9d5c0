// Where players stand at set pieces, in their team's frame, with the ball on the side of positive v.
// Each row is [depth, lane, u, v]: the free player whose place in the formation is nearest to that depth and
// lane goes to (u, v). Rows are filled in order, so a team that is a man short leaves the last one empty.

export type Station = readonly [depth: number, lane: number, u: number, v: number]

export const CORNER_ATTACK: readonly Station[] = [
  [1, 0.2, 46.5, 3.5],
  [0, -0.3, 43.5, -2.5],
  [0, 0.3, 42, 1.5],
  [0, 0.9, 14, 8],
  [1, -0.2, 48.5, -0.5],
  [0.6, -0.9, 44, -6.5],
  [0.4, 0.3, 33, 8],
  [0, -0.9, 8, -6],
  [0.4, -0.3, 31, -4],
]

export const CORNER_DEFENCE: readonly Station[] = [
  [0, 0.3, -47.6, 3.2],
  [0, -0.3, -44.7, -2.1],
  [0.4, 0.3, -43.2, 1.6],
  [0, -0.9, -49.5, -0.9],
  [0.4, -0.3, -45.1, -6],
  [0, 0.9, -51.3, 4.2],
  [0.5, 0.9, -47.5, 8],
  [0.5, -0.9, -47, 0.5],
  [0.9, 0.2, -35.5, 3],
  [1, -0.2, -17, -2],
]

/** For a free kick within reach of goal, u counts from the defenders' line. */
export const FREE_KICK_ATTACK: readonly Station[] = [
  [1, 0.2, -1, 4.2],
  [1, -0.2, -1, 0.2],
  [0, -0.3, -1.4, -3.8],
  [0, 0.9, -30, 10],
  [0, 0.3, -1.8, -7.5],
  [0.6, -0.9, -1.2, -11.2],
  [0.4, -0.3, -11, -7],
  [0, -0.9, -33, -8],
  [0.5, 0.6, -8, 19],
]

/** Filled after the wall. */
export const FREE_KICK_DEFENCE: readonly Station[] = [
  [0, 0.3, 0, 2.4],
  [0, -0.3, 0, -2],
  [0, -0.9, 0, -9.4],
  [0.4, -0.3, 0, -5.6],
  [0, 0.9, 0, 6.5],
  [0.5, -0.9, 0.3, -13],
  [0.4, 0.3, 6, -4],
  [0.5, 0.9, 3, 14],
  [1, 0.2, 8, 3],
  [1, -0.2, 26, 0],
]
