export const about = {
  title: 'Wiring',
  blurb:
    'Two keepers work the plates that open the door, and every third guest switches the fountain. ' +
    'Rewire it while it runs: drag from port to port, or pick a wire and delete it.',
  order: 9,
}
