export const about = {
  title: 'Swarm',
  blurb:
    'Up to 200,000 foragers scout, feed, carry food home and rest, each coloured by its state. ' +
    'One updateAll call moves everyone in a state, and one particle container draws them all.',
  order: 7,
}
