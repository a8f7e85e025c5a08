import { at } from '../../arrays';
import * as igra from '../../igra';

/** The enemies in all the snapshots together, which bounds their memory. */
const MOST_STORED_ENEMIES = 800_000;
const STORED_TICKS = 240;

/** Snapshots of the last seconds. A larger horde has them further apart. */
export class Timeline<Extra extends { tick: number }> {
    private snapshots: { crowd: igra.Crowd; extra: Extra }[] = [];
    readonly interval: number;

    constructor(
        private readonly crowd: igra.Crowd,
        enemies: number,
    ) {
        this.interval = Math.ceil((enemies * STORED_TICKS) / MOST_STORED_ENEMIES);
    }

    get ticks(): number[] {
        return this.snapshots.map(({ extra }) => extra.tick);
    }

    /** Forgets the future that a rewind has left behind. */
    record(extra: Extra): void {
        for (const { crowd } of this.snapshots.filter((kept) => kept.extra.tick >= extra.tick))
            igra.crowdDestroy(crowd);
        this.snapshots = this.snapshots.filter((kept) => kept.extra.tick < extra.tick);
        if (extra.tick % this.interval !== 0) return;
        const spare = this.snapshots.length > STORED_TICKS / this.interval ? this.snapshots.shift() : undefined;
        const crowd = spare?.crowd ?? igra.crowdCreate(null);
        igra.crowdCopy(crowd, this.crowd);
        this.snapshots.push({ crowd, extra });
    }

    /** Goes to the last snapshot that is not after a tick, or else the first. */
    restore(tick: number): Extra {
        const { crowd, extra } = this.snapshots.findLast((kept) => kept.extra.tick <= tick) ?? at(this.snapshots, 0);
        igra.crowdCopy(this.crowd, crowd);
        return extra;
    }

    free(): void {
        for (const { crowd } of this.snapshots) igra.crowdDestroy(crowd);
    }
}
