import { checkFile } from 'bitstate/authoring'
import { expect, test } from 'vitest'

test.each([
  ['```yaml\nid: m\n```\n', /``` lines/],
  ['id:\u00a0m\ninitial: a\n', /no-break space/],
  ['{\n  // a note\n  "id": "m"\n}', /comment starts with #/],
])('%j is refused with its cause', (text, cause) => {
  expect(checkFile(text)[0].message).toMatch(cause)
})
