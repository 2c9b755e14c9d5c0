const LEAST_TEXT_PX = 10

/** On a screen this small the whole pitch is too small to enjoy. */
export const PHONE = matchMedia('(max-width: 760px), (max-height: 500px)')

/** Whether lettering that is painted on a shirt or a board, and so cannot grow, is shown at this height. */
export const isLegible = (pixels: number): boolean => pixels >= LEAST_TEXT_PX || !PHONE.matches
