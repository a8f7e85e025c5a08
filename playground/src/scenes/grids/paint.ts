// What has been painted, short enough for the address: runs of a first cell, a length and a terrain byte.

import { at, chunks } from '../../arrays';

export function applyPaint(terrain: Uint8Array, runs: readonly number[]): Uint8Array {
    const painted = terrain.slice();
    for (const run of chunks(runs, 3)) painted.fill(at(run, 2), at(run, 0), at(run, 0) + at(run, 1));
    return painted;
}

export function paintBetween(terrain: Uint8Array, painted: Uint8Array): number[] {
    const runs: [first: number, length: number, byte: number][] = [];
    painted.forEach((byte, cell) => {
        if (byte === terrain[cell]) return;
        const last = runs.at(-1);
        if (last?.[2] === byte && last[0] + last[1] === cell) last[1]++;
        else runs.push([cell, 1, byte]);
    });
    return runs.flat();
}
