/** Makes a changed file pass its integrity check again. It follows docs/snapshots.md, not the source. */
export function seal(bytes: Uint8Array): Uint8Array {
  const words = new Int32Array(bytes.buffer)
  let [a, b] = [0x243f6a88, 0x13198a2e]
  for (const [i, word] of words.subarray(5).entries()) {
    const x = Math.imul(a ^ word, 0x9e3779b1)
    const y = Math.imul(b + word, 0x85ebca77)
    if (i % 2 === 0) a = (x << 13) | (x >>> 19)
    else b = y ^ (y >>> 15)
  }
  words[3] = finish(a ^ finish(b))
  words[4] = finish(b + words[3])
  return bytes
}

function finish(word: number): number {
  let x = Math.imul(word ^ (word >>> 16), 0x85ebca6b)
  x = Math.imul(x ^ (x >>> 13), 0xc2b2ae35)
  return x ^ (x >>> 16)
}

const ODD_WORDS = [0, 1, 2, 3, -1, 0x7fffffff, 0x7ff80000, 0x7ff00000, 0x40000000]

/** A sealed copy with one word of its contents changed in a way that `how` picks. */
export function mutated(bytes: Uint8Array, place: number, how: number): Uint8Array {
  const copy = bytes.slice()
  const words = new Int32Array(copy.buffer)
  const at = 5 + (place % (words.length - 5))
  const word = words[at]
  const choices = [
    ...ODD_WORDS,
    word + 1,
    word - 1,
    word + 32,
    word - 32,
    word ^ (1 << (how >>> 4)),
    words[at - 1],
    word + 0x10000,
  ]
  words[at] = choices[how % choices.length]
  return seal(copy)
}
