import { choice, number, numbers, seed, toggle, type Values } from '../../shell/fields';

export const schema = {
    game: choice('Game', 'connect-four', {
        'connect-four': 'Connect Four',
        reversi: 'Reversi',
        draughts: 'Draughts',
        gomoku: 'Gomoku',
        'tic-tac-toe': 'Tic-tac-toe',
    }),
    first: choice('First move', 'you', { you: 'You start', igra: 'Igra starts' }),
    difficulty: number('Difficulty', 50, { min: 0, max: 100, step: 5, unit: '%' }),
    nodes: number('Positions', 500, { min: 100, max: 50_000, step: 100, unit: 'k' }),
    seed: seed(1),
    values: toggle('Show each move’s value', true),
    moves: numbers('Moves', [], { each: 1, most: 5000, below: [2 ** 32] }),
};

export type Match = Values<typeof schema>;

export const humanOf = ({ first }: Match): number => (first === 'you' ? 0 : 1);
