export * from './calls.g';
export * from './constants.g';
export type { Init } from './layout';
export { millisecondsSpent } from './module';
export { NativeArray } from './native-array';
