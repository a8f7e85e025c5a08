import { at, range } from '../../arrays';
import * as igra from '../../igra';
import { vec3 } from '../../vectors';
import { withRandom } from '../seeded';
import { ARENA, type Battle } from './settings';

/** The share of the floor that the enemies cover, however many they are. */
const COVERAGE = 0.17;
const FLOOR = 0x1a2232ff;
const COLORS = {
    wallColor: FLOOR,
    roomColor: FLOOR,
    corridorColor: FLOOR,
    doorColor: FLOOR,
    entranceColor: FLOOR,
    exitColor: FLOOR,
};

export type Arena = ReturnType<typeof buildArena>;

/** A cave, with places for its turrets and enemies. The caller owns the grid. */
export function buildArena({ seed, enemies, turrets }: Battle) {
    const { width, height } = ARENA;
    const maze = igra.mazeCreate(BigInt(seed), width, height, {
        kind: igra.MAZE_CAVES,
        caveFill: 0.42,
        corridorWidth: 3,
    });
    const terrain = igra.mazeTerrain(maze);
    const floor = range(terrain.length).filter((cell) => terrain[cell] !== 0);
    const posts = igra.mazeSpawnPoints(maze, BigInt(seed), turrets, { spacing: turrets > 24 ? 7 : 11 });

    const { picks, offsets } = withRandom(seed, (random) => ({
        picks: igra.randomIntegers(random, 0, floor.length - 1, enemies),
        offsets: igra.randomFloats(random, 0.1, 0.9, 2 * enemies),
    }));
    const spawns = picks.map((pick, index) => {
        const cell = at(floor, pick);
        return vec3((cell % width) + at(offsets, 2 * index), 0, Math.floor(cell / width) + at(offsets, 2 * index + 1));
    });

    const scenery = {
        walls: igra.mazeBoxes(maze, { wallHeight: 1 }),
        pixels: igra.mazeMinimap(maze, COLORS),
        turrets: posts.points.slice(0, posts.found).map(({ x, y }) => vec3(x + 0.5, 0, y + 0.5)),
        radius: Math.min(0.4, Math.sqrt((floor.length * COVERAGE) / (Math.PI * enemies))),
    };
    const grid = igra.mazePathGrid(maze, null);
    igra.mazeDestroy(maze);
    return { grid, spawns, scenery };
}
