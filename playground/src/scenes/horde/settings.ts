import { choice, number, numbers, seed, type Values } from '../../shell/fields';

export const PACE = { seconds: 1 / 30, mostSteps: 1 };
export const ARENA = { width: 96, height: 60 };
export const TURRET_RANGE = 6;
/** In radii a second, so that a horde of any size moves alike. */
export const SPEED = 26;
/** An `AgentState` is this many floats long. It starts with the position and the velocity. */
export const STATE_FLOATS = 8;

export const schema = {
    enemies: number('Enemies', 10_000, { min: 500, max: 50_000, step: 500 }),
    turrets: number('Turrets', 16, { min: 0, max: 48, step: 1 }),
    avoidance: choice('Avoidance', 'separation', { separation: 'Separation', orca: 'ORCA' }),
    seed: seed(5),
    bait: numbers('Bait', [ARENA.width / 2, ARENA.height / 2], { each: 2, least: 1, most: 1 }),
};

export type Battle = Values<typeof schema>;
