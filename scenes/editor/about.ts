export const about = {
  title: 'Editor',
  blurb:
    'Change any scene’s machine, or a file of your own, on a diagram or as YAML. ' +
    'The scene runs beside it and takes each valid change at once.',
  order: 8,
}
