import { choice, number, numbers, seed, text, type Values } from '../../shell/fields';

export const MOST_CRATES = 12;
export const CRATE_SIDE = 2;
export const PACE = { seconds: 1 / 30, mostSteps: 6 };

const point = (label: string) => numbers(label, [], { each: 3, most: 1 });

export const schema = {
    level: choice('Level', 'fort', { fort: 'Fort', dungeon: 'Dungeon', caves: 'Caves', file: 'Your file' }),
    seed: seed(7),
    file: text('File'),
    up: choice('Up axis', 'y', { y: 'Y is up', z: 'Z is up' }),
    unit: choice('Unit', 'm', { m: 'Metres', cm: 'Centimetres', in: 'Inches' }),
    radius: number('Radius', 0.5, { min: 0.1, max: 2, step: 0.05, unit: ' m' }),
    height: number('Height', 2, { min: 0.5, max: 5, step: 0.1, unit: ' m' }),
    step: number('Step', 0.3, { min: 0, max: 1.5, step: 0.05, unit: ' m' }),
    slope: number('Slope', 45, { min: 5, max: 80, step: 1, unit: '°' }),
    drop: number('Drop', 0, { min: 0, max: 8, step: 0.5, unit: ' m' }),
    cut: number('Cut the roof', 0, { min: 0, max: 95, step: 1, unit: '%' }),
    agents: number('Agents', 100, { min: 10, max: 1000, step: 10 }),
    start: point('Start'),
    goal: point('Goal'),
    crates: numbers('Crates', [], { each: 3, most: MOST_CRATES }),
};

type All = Values<typeof schema>;
export type Upload = Pick<All, 'up' | 'unit'> & { level: 'file'; name: string; files: readonly File[] };
export type Source = Upload | { level: Exclude<All['level'], 'file'>; seed: number };
export type Walker = Pick<All, 'radius' | 'height' | 'step' | 'slope' | 'drop'>;
/** Without a start and a goal, the level suggests its own places. */
export type Places = Pick<All, 'start' | 'goal' | 'crates'>;

export const NO_PLACES: Places = { start: [], goal: [], crates: [] };
