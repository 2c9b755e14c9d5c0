export const about = {
  title: 'Football',
  blurb: 'Players, teams and referee are statecharts that talk by messages. Nothing is scripted.',
  order: 1,
}
