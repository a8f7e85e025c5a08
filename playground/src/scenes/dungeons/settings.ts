import { choice, number, seed, type Values } from '../../shell/fields';

const share = (label: string, initial: number, max = 1) => number(label, initial, { min: 0, max, step: 0.01 });
const whole = (label: string, initial: number, min: number, max: number) =>
    number(label, initial, { min, max, step: 1 });

export const schema = {
    kind: choice('Kind', 'dungeon', { dungeon: 'Dungeon', caves: 'Caves', winding: 'Winding', unbiased: 'Unbiased' }),
    stage: choice('Stage', 'walls', {
        quadtree: 'Quadtree',
        rooms: 'Rooms',
        graph: 'Graph',
        tiles: 'Tiles',
        walls: 'Walls',
    }),
    seed: seed(7),
    width: whole('Width', 72, 16, 256),
    height: whole('Height', 48, 16, 256),
    smallest: whole('Min room', 4, 2, 16),
    largest: whole('Max room', 14, 4, 40),
    corridor: whole('Corridors', 1, 1, 4),
    loops: share('Loops', 0.15),
    braid: share('Braid', 0),
    fill: share('Rock', 0.47, 0.7),
    smoothing: whole('Smoothing', 5, 0, 12),
};

export type Recipe = Values<typeof schema>;
