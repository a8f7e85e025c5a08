import { choice, number, numbers, seed, text, toggle, type Values } from '../../shell/fields';

/** Each is a grid's byte, and so its cost. */
export const TERRAIN = { wall: 0, grass: 1, mud: 5 };

export const MOST_SIDE = 2048;
const MOST_CELLS = MOST_SIDE ** 2;

const cell = (label: string) => numbers(label, [], { each: 2, most: 1, below: [MOST_SIDE, MOST_SIDE] });

export const schema = {
    map: choice('Map', 'caves', { caves: 'Caves', empty: 'Empty', file: 'Your file' }),
    seed: seed(3),
    file: text('File'),
    cells: choice('Cells', 'eight', { eight: '8 ways', four: '4 ways', hex: 'Hexagons' }),
    brush: choice('Brush', 'wall', { wall: 'Wall', mud: 'Mud', grass: 'Erase' }),
    size: number('Size', 1, { min: 1, max: 15, step: 1 }),
    smooth: toggle('Smooth the path', true),
    flow: toggle('Flow field to B', true),
    sight: number('Sight from A', 12, { min: 0, max: 100, step: 1 }),
    start: cell('Start'),
    goal: cell('Goal'),
    cursor: cell('Brush'),
    paint: numbers('Paint', [], { each: 3, most: MOST_CELLS, below: [MOST_CELLS, MOST_CELLS + 1, 256] }),
};

export type GridSettings = Values<typeof schema>;

export const UNTOUCHED = { start: [], goal: [], cursor: [], paint: [] };
