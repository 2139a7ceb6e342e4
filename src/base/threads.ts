import { availableParallelism } from 'node:os';

/** A small encoder gains little from more, and the rest of the machine stays usable. */
const MOST_DEFAULT_THREADS = 8;

export function defaultThreads(): number {
  return Math.min(availableParallelism(), MOST_DEFAULT_THREADS);
}
