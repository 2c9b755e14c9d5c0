export const about = {
  title: 'Household',
  blurb:
    'The toilet interrupts whatever the boy is doing, and then he goes back to it. ' +
    'When hungry he messages his mother, who drops her chore, cooks, tells him and carries on.',
  order: 3,
}
