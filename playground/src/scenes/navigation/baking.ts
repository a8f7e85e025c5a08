import { chunks } from '../../arrays';
import { messageOf } from '../../errors';
import { askFor, refusal } from '../../file-checks';
import type { Aabb } from '../../igra';
import { duration } from '../../shell/format';
import { Progress } from '../../shell/progress';
import type { Scene } from '../../shell/scene';
import type { Settings } from '../../shell/settings';
import { toVec3 } from '../../vectors';
import type { Remote } from '../../worker/protocol';
import { levelFile } from './level-files';
import { NO_PLACES, type Places, type schema, type Source, type Upload } from './settings';
import type { Navigation } from './simulation';

type Baked = ReturnType<Navigation['finishBake']>;

const isSame = (a: Source, b: Source | undefined): boolean =>
    a.level === 'file' ? a === b : a.level === b?.level && a.seed === b.seed;

/** Whether a file has been dropped again, as after an edit. */
const isRevision = (a: Source, b: Source): boolean =>
    a.level === 'file' && b.level === 'file' && a.name === b.name && a.up === b.up && a.unit === b.unit;

/** A marker beside the level could be out of view, and so out of reach. */
const liesOver = ({ start, goal }: Places, { min, max }: Aabb): boolean =>
    chunks([...start, ...goal], 3)
        .map(toVec3)
        .every(({ x, z }) => x >= min.x && x <= max.x && z >= min.z && z <= max.z);

/** Keeps the mesh in step with the level and the walker. A level that is refused leaves the scene as it was. */
export class Baking {
    readonly start: () => void;
    private readonly progress: Progress;
    private shown: Source | undefined;
    /** What the worker will bake next. */
    private loaded: Source | undefined;
    /** What “Your file” stands for: the newest upload, until that is refused. */
    private upload: Upload | undefined;
    private accepted: Upload | undefined;
    /** An upload that was read but gave no mesh, which other file options may cure. */
    private refused: Upload | undefined;
    /** The case of a link whose file has yet to be dropped. */
    private awaited: (Places & { file: string }) | undefined;
    /** Why the mesh is not that of the walker, after a bake has failed. */
    private failure: string | undefined;

    constructor(
        private readonly scene: Scene,
        private readonly settings: Settings<typeof schema>,
        private readonly simulation: Remote<Navigation>,
        private readonly onBaked: (baked: Baked) => void,
    ) {
        this.progress = new Progress(scene.stage);
        this.start = scene.task((isStale) => this.bake(isStale).finally(() => this.progress.hide()));
        if (settings.values.level === 'file') {
            this.awaited = settings.values;
            scene.notice.add(askFor(this.awaited.file));
            settings.substitute({ level: 'fort', file: '', ...NO_PLACES });
        } else settings.set({ file: '' });
        settings.watch(['level', 'seed', 'radius', 'height', 'step', 'slope', 'drop'], this.start);
        settings.watch(['up', 'unit'], () => {
            const again = this.refused ?? (settings.values.level === 'file' ? this.upload : undefined);
            if (again) this.open(again.files);
            else if (this.upload) this.upload = { ...this.upload, up: settings.values.up, unit: settings.values.unit };
        });
    }

    open(files: readonly File[]): void {
        const { up, unit } = this.settings.values;
        this.upload = { level: 'file', files, name: levelFile(files).name, up, unit };
        this.scene.notice.clear();
        this.settings.set({ level: 'file', file: this.upload.name });
        this.start();
    }

    private async bake(isStale: () => boolean): Promise<void> {
        const { level, seed } = this.settings.values;
        const wanted = level === 'file' ? this.upload : { level, seed };
        if (!wanted) return;
        try {
            await this.load(wanted);
            await this.simulation.startBake(this.settings.values);
            for (;;) {
                const { done, total } = await this.simulation.advanceBake();
                if (done === total) break;
                // The first bake always ends, so that there is a level to fall back on.
                if (isStale() && this.shown) return;
                this.progress.show('Baking tile', { done, total });
            }
            this.adopt(await this.simulation.finishBake(), wanted);
        } catch (cause) {
            if (wanted.level !== 'file' || wanted === this.shown) {
                this.failure = messageOf(cause);
                throw cause;
            }
            await this.refuse(wanted);
            throw refusal(wanted.name, cause);
        }
    }

    private async load(wanted: Source): Promise<void> {
        if (isSame(wanted, this.loaded)) return;
        if (wanted.level === 'file') this.progress.show('Reading the level');
        await (isSame(wanted, this.shown) ? this.simulation.dropNext() : this.simulation.load(wanted));
        this.loaded = wanted;
    }

    private adopt(baked: Baked, source: Source): void {
        const upload = source.level === 'file' ? source : undefined;
        if (baked.level && this.shown) {
            const isAwaited = upload !== undefined && upload.name === this.awaited?.file;
            const isKept = isRevision(source, this.shown) && liesOver(this.settings.values, baked.level.bounds);
            const { start, goal, crates } =
                (isAwaited ? this.awaited : undefined) ?? (isKept ? this.settings.values : NO_PLACES);
            if (isAwaited) this.awaited = undefined;
            this.settings.set({ start, goal, crates });
            this.refused = undefined;
        }
        if (this.failure) this.scene.notice.withdraw(this.failure);
        this.failure = undefined;
        this.shown = source;
        this.accepted = upload ?? this.accepted;
        this.scene.readouts.show({ File: upload?.name, Bake: duration(baked.milliseconds) });
        this.onBaked(baked);
    }

    private async refuse(upload: Upload): Promise<void> {
        this.refused = this.loaded === upload ? upload : undefined;
        await this.simulation.dropNext();
        this.loaded = this.shown;
        if (this.upload !== upload) return;
        this.upload = this.accepted;
        const level = this.settings.values.level === 'file' ? this.shown?.level : undefined;
        this.settings.set({ file: this.accepted?.name ?? '', ...(level && { level }) });
    }
}
