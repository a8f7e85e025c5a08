import * as igra from '../igra';

/** Lends the library's generator, so that a link gives the same draws everywhere. */
export function withRandom<T>(seed: number, draw: (random: igra.NativeArray<igra.Random>) => T): T {
    const random = new igra.NativeArray(igra.Random, 1);
    try {
        random.set(0, igra.randomSeed(BigInt(seed), 0n));
        return draw(random);
    } finally {
        random.free();
    }
}
