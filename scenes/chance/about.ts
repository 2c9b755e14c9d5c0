export const about = {
  title: 'Chance',
  blurb:
    'Thousands of dots get the events A and B at random, and weights decide where each one goes. ' +
    'Move a slider, and watch the measured shares settle on the expected ones.',
  order: 5,
}
