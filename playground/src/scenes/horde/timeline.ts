import * as igra from '../../igra';

/** The enemies in all the kept ticks together, which bounds their memory. */
const MOST_KEPT_ENEMIES = 800_000;
const REMEMBERED_TICKS = 240;

/** The last seconds, in the library's rollback history. A larger horde is kept less often. */
export class Timeline<Data extends { tick: number }> {
    readonly interval: number;
    /** Of the present tick, if that is kept. */
    hash: bigint | undefined;
    private readonly history: igra.History;

    constructor(objects: readonly bigint[], enemies: number) {
        this.interval = Math.ceil((enemies * REMEMBERED_TICKS) / MOST_KEPT_ENEMIES);
        this.history = igra.historyCreate(Math.ceil(REMEMBERED_TICKS / this.interval) + 1);
        for (const object of objects) igra.historyAdd(this.history, object);
    }

    get span(): igra.HistoryInfo {
        return igra.historyInfo(this.history);
    }

    keep(data: Data): void {
        this.hash = undefined;
        if (data.tick % this.interval !== 0) return;
        this.hash = igra.historyKeep(this.history, data.tick, new TextEncoder().encode(JSON.stringify(data)));
    }

    /** Goes to the kept tick that is nearest. */
    restore(tick: number): Data {
        const { oldest, newest } = this.span;
        const kept = Math.max(oldest, Math.min(newest, Math.round(tick / this.interval) * this.interval));
        this.hash = igra.historyHash(this.history, kept);
        return JSON.parse(new TextDecoder().decode(igra.historyRollBack(this.history, kept))) as Data;
    }

    free(): void {
        igra.historyDestroy(this.history);
    }
}
