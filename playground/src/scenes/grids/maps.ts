import * as igra from '../../igra';
import type { GridMap } from './moving-ai';
import { TERRAIN } from './settings';

const [width, height] = [48, 32];

export const emptyMap = (): GridMap => ({ width, height, terrain: new Uint8Array(width * height).fill(TERRAIN.grass) });

function cave(seed: bigint, caveFill: number) {
    const maze = igra.mazeCreate(seed, width, height, { kind: igra.MAZE_CAVES, caveFill, corridorWidth: 2 });
    const tiles = igra.mazeTiles(maze);
    igra.mazeDestroy(maze);
    return tiles;
}

/** The rock of a second cave makes the patches of mud. */
export function caveMap(seed: number): GridMap {
    const marsh = cave(BigInt(seed) + 1n, 0.4);
    const terrain = cave(BigInt(seed), 0.43).map((tile, cell) => {
        if (tile < igra.TILE_ROOM) return TERRAIN.wall;
        return marsh[cell] === igra.TILE_ROOM ? TERRAIN.grass : TERRAIN.mud;
    });
    return { width, height, terrain };
}
