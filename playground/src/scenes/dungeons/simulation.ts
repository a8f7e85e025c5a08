import * as igra from '../../igra';
import type { Recipe } from './settings';

const KINDS = {
    dungeon: igra.MAZE_DUNGEON,
    caves: igra.MAZE_CAVES,
    winding: igra.MAZE_WINDING,
    unbiased: igra.MAZE_UNBIASED,
};

const COLORS = {
    wallColor: 0x4a556dff,
    roomColor: 0x2a7d7aff,
    corridorColor: 0x27566aff,
    doorColor: 0xa78bfaff,
    entranceColor: 0xf2f5faff,
    exitColor: 0xffb84dff,
};
const CHESTS = 12;

function generate(recipe: Recipe) {
    const { width, height } = recipe;
    const seed = BigInt(recipe.seed);
    const maze = igra.mazeCreate(seed, width, height, {
        kind: KINDS[recipe.kind],
        minRoomSize: recipe.smallest,
        maxRoomSize: recipe.largest,
        corridorWidth: recipe.corridor,
        loops: recipe.loops,
        braid: recipe.braid,
        caveFill: recipe.fill,
        caveSmoothing: recipe.smoothing,
    });
    const grid = igra.mazePathGrid(maze, { neighbors: igra.NEIGHBORS_FOUR });
    const { entrance, exitCell, steps } = igra.mazeRoute(maze);
    const chests = igra.mazeSpawnPoints(maze, seed, CHESTS, null);
    const level = {
        width,
        height,
        steps,
        partitions: igra.mazePartitions(maze),
        rooms: igra.mazeRooms(maze),
        links: igra.mazeLinks(maze),
        pixels: igra.mazeMinimap(maze, COLORS),
        walls: igra.mazeBoxes(maze, { wallHeight: 1.1 }),
        floorCells: igra.mazeTerrain(maze).reduce((sum, cell) => sum + cell, 0),
        route: igra.gridFindPaths(grid, [{ start: entrance, goal: exitCell }], { shape: igra.PATH_CORNERS }).cells,
        chests: chests.points.slice(0, chests.found),
    };
    igra.gridDestroy(grid);
    igra.mazeDestroy(maze);
    return level;
}

export const dungeons = { generate };
export type Level = ReturnType<typeof generate>;
