import { Fight } from './fight';
import type { Battle } from './settings';

export type Frame = ReturnType<Fight['frame']>;

export class Horde {
    private fight: Fight | undefined;

    start(battle: Battle) {
        const fight = new Fight(battle);
        this.fight?.free();
        this.fight = fight;
        return { scenery: fight.arena.scenery, frame: fight.frame() };
    }

    step(battle: Battle): Frame | undefined {
        this.fight?.step(battle);
        return this.fight?.frame();
    }

    rewind(tick: number): Frame | undefined {
        this.fight?.rewind(tick);
        return this.fight?.frame();
    }
}
