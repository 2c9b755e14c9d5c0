export const about = {
  title: 'Penalty',
  blurb:
    'Only the ball tests for collisions, and it publishes the result to whoever is waiting for it. ' +
    'The keeper dives by weighted choice: click the goal to aim, or switch him off.',
  order: 2,
}
