import { range } from './lists';

/** Uniform in [0, 1). */
export type Random = () => number;

/**
 * A generator (Mulberry32) that depends on its keys alone. Deriving one for each purpose, such as
 * `(seed, 'order', epoch)`, means that no random state has to be saved for a run to resume exactly.
 */
export function seededRandom(...keys: (string | number)[]): Random {
  let state = 0x811c9dc5;
  for (const character of keys.join('\0')) state = Math.imul(state ^ character.charCodeAt(0), 0x01000193);
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
}

export function randomIndex(random: Random, length: number): number {
  return Math.floor(random() * length);
}

export function shuffled<T>(items: readonly T[], random: Random): T[] {
  const order = range(items.length);
  for (let last = order.length - 1; last > 0; last--) {
    const other = randomIndex(random, last + 1);
    [order[last], order[other]] = [order[other], order[last]];
  }
  return order.map((index) => items[index]);
}
