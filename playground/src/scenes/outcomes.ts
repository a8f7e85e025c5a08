import type { Path } from '../igra';
import { FOUND, GOAL_BLOCKED, GOAL_OUTSIDE, PARTIAL, START_BLOCKED, START_OUTSIDE } from '../igra/constants.g';

const FAILURES: Readonly<Record<number, string>> = {
    [PARTIAL]: 'B is out of reach',
    [START_OUTSIDE]: 'A is off the floor',
    [START_BLOCKED]: 'A is blocked',
    [GOAL_OUTSIDE]: 'B is off the floor',
    [GOAL_BLOCKED]: 'B is blocked',
};

export const describePath = ({ outcome, cost }: Path, unit = ''): string =>
    outcome === FOUND ? cost.toFixed(2) + unit : (FAILURES[outcome] ?? 'There is none');
