export const about = {
  title: 'Door',
  blurb:
    'A behaviour tree gets a visitor indoors: straight in if the door is open, or else he walks up, unlocks ' +
    'and opens it. Shut or lock the door at any moment, and watch the nodes light up as he tries again.',
  order: 6,
}
