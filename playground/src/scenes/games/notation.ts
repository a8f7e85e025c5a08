import { MAX_SCORE, SCORE_WIN } from '../../igra/constants.g';
import type { Move } from './simulation';

export const cellName = (cell: number, width: number): string =>
    `${String.fromCharCode(97 + (cell % width))}${Math.floor(cell / width) + 1}`;

export const moveName = ({ picks }: Move, width: number): string =>
    picks.map((cell) => cellName(cell, width)).join('–') || 'pass';

export function valueName(value: number): string {
    if (Math.abs(value) > MAX_SCORE) return `${value > 0 ? 'W' : 'L'}${SCORE_WIN - Math.abs(value)}`;
    return value.toLocaleString('en', { signDisplay: 'exceptZero', notation: 'compact' });
}
