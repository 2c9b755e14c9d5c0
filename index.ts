export { exp, log } from './src/math/exponential.ts'
export { atan2, cos, sin } from './src/math/trigonometry.ts'
