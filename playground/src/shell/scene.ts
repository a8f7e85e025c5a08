import { messageOf } from '../errors';
import { connect } from '../worker/connect';
import type { Remote } from '../worker/protocol';
import { writeAddress, type Address } from './address';
import { element } from './dom';
import type { Schema } from './fields';
import { Meter } from './meter';
import type { Notice } from './notice';
import { Readouts } from './readouts';
import { Settings } from './settings';

/** Browsers refuse changes of the address that come much faster. */
const ADDRESS_MILLISECONDS = 350;

export interface Pace {
    readonly seconds: number;
    readonly mostSteps: number;
}

/** What the page gives a scene. All of it ends when `signal` aborts. */
export class Scene {
    readonly stage = element('div', { className: 'stage' });
    readonly panel = element('div', { className: 'controls' });
    readonly readouts = new Readouts();
    readonly meter = new Meter();
    /** The settings as they are now. */
    query: () => URLSearchParams;
    private busyTasks = 0;

    constructor(
        private readonly address: Address,
        readonly notice: Notice,
        readonly signal: AbortSignal,
        private readonly onFault: (message: string) => void,
    ) {
        this.query = () => address.query;
        this.stage.ariaBusy = 'true';
    }

    /** Reads the scene's settings from the address, and keeps the address up to date with them. */
    settings<S extends Schema>(schema: S): Settings<S> {
        const settings = new Settings(schema, this.address.query);
        if (settings.complaints.length > 0) this.notice.add(settings.complaints.join(' '));
        this.query = () => settings.toQuery();
        let timer: number | undefined;
        settings.watch('all', () => {
            timer ??= window.setTimeout(() => {
                timer = undefined;
                if (!this.signal.aborted) this.saveAddress();
            }, ADDRESS_MILLISECONDS);
        });
        // Back should return to the case as it was left, with the changes that were still waiting.
        const leave = ({ target }: Event) => {
            if (target instanceof Element && target.closest('a')) this.saveAddress();
        };
        addEventListener('click', leave, { signal: this.signal });
        return settings;
    }

    saveAddress(): void {
        writeAddress({ scene: this.address.scene, query: this.query() });
    }

    connect<T>(Simulation: new () => Worker): Promise<Remote<T>> {
        const onSpent = (milliseconds: number) => this.meter.add(milliseconds);
        return connect<T>(Simulation, { signal: this.signal, onSpent, onFault: this.onFault });
    }

    /** Runs some work, and shows why if it fails. */
    async attempt(work: () => Promise<void>): Promise<void> {
        this.stage.ariaBusy = String(++this.busyTasks > 0);
        await work().catch((error: unknown) => this.report(error));
        this.stage.ariaBusy = String(--this.busyTasks > 0);
        if (this.busyTasks === 0) this.meter.endChange();
    }

    /**
     * Gives a function that starts the work. Starts that come while it runs add up to one more run, so a drag never
     * builds a queue. Long work should end early once `isStale` says that another run is waiting.
     */
    task(work: (isStale: () => boolean) => Promise<void>): () => void {
        let [isRunning, isWanted] = [false, false];
        const isStale = () => isWanted;
        const run = async () => {
            isRunning = true;
            while (isStale()) {
                isWanted = false;
                await work(isStale).catch((error: unknown) => this.report(error));
            }
            isRunning = false;
        };
        return () => {
            isWanted = true;
            if (!isRunning) void this.attempt(run);
        };
    }

    /** Runs frames, and tells each how many fixed steps are due. Past `mostSteps` a frame, time slows down. */
    loop({ seconds, mostSteps }: Pace, isRunning: () => boolean, frame: (steps: number) => Promise<void>): void {
        const run = async () => {
            let simulated = 0;
            while (!this.signal.aborted) {
                const now = (await new Promise(requestAnimationFrame)) / 1000;
                simulated = Math.max(simulated, now - seconds * (mostSteps + 0.25));
                const steps = Math.round((now - simulated) / seconds);
                if (steps < 1 || !isRunning()) continue;
                simulated += steps * seconds;
                await frame(steps).catch((error: unknown) => this.report(error));
                this.meter.endFrame();
            }
        };
        void run();
    }

    report(error: unknown): void {
        if (!this.signal.aborted) this.notice.show(messageOf(error));
    }
}
