export const about = {
  title: 'Hunters',
  blurb:
    'Hunters search, chase and shoot, while boars flee, freeze or charge by weight. ' +
    'A gored hunter’s alarm passes from him to his leader to the chief, until one of them handles it.',
  order: 4,
}
