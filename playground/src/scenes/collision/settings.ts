import { choice, number, numbers, toggle, type Values } from '../../shell/fields';

export const PACE = { seconds: 1 / 60, mostSteps: 12 };
export const HERO = { radius: 0.4, height: 1.8 };

const onGround = (label: string, initial: number[]) => numbers(label, initial, { each: 2, least: 1, most: 1 });

export const schema = {
    probe: choice('Probe', 'ray', { ray: 'Ray', ball: 'Ball sweep', blade: 'Turning sweep', shots: 'Shots' }),
    from: onGround('From', [-12, 6.5]),
    to: onGround('To', [13, 2.5]),
    aim: number('Height', 1.6, { min: 0.6, max: 5, step: 0.1, unit: ' m' }),
    turn: number('Turn', 30, { min: 0, max: 360, step: 1, unit: '°' }),
    stretch: number('Stretch', 1, { min: 0.4, max: 2, step: 0.05, unit: '×' }),
    step: number('Step', 0.3, { min: 0, max: 1, step: 0.05, unit: ' m' }),
    slope: number('Slope', 45, { min: 5, max: 80, step: 1, unit: '°' }),
    lifts: toggle('Lifts move', true),
    feet: numbers('Feet', [-13.5, 0, -6], { each: 3, least: 1, most: 1 }),
    walk: numbers('Walk to', [], { each: 2, most: 1 }),
};

export type Setup = Values<typeof schema>;
