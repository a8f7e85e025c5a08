import * as igra from '../../igra';
import { toVec3 } from '../../vectors';
import { Agents } from './agents';
import { Bake, Solid } from './bake';
import { Floor } from './floor';
import { fort, generated, type Level } from './generated-levels';
import { readLevel } from './read-level';
import type { Places, Source, Walker } from './settings';
import { normalsOf } from './triangles';

interface Loaded extends Level {
    readonly solid: Solid;
}

const NO_FLOOR =
    'it has no floor that this walker can stand on. If it is not in metres with Y up, say so under File options';

/** The level that is shown stays in use until the next one has been read and baked, and has a floor. */
export class Navigation {
    private shown: { level: Loaded; floor: Floor } | undefined;
    private next: Loaded | undefined;
    private bake: Bake | undefined;
    private agents: Agents | undefined;

    async load(source: Source): Promise<void> {
        const level =
            source.level === 'file'
                ? { triangles: await readLevel(source) }
                : source.level === 'fort'
                  ? fort()
                  : generated(source.level, source.seed);
        const solid = new Solid(level.triangles);
        this.dropNext();
        this.next = { ...level, solid };
    }

    dropNext(): void {
        this.cancelBake();
        this.next?.solid.free();
        this.next = undefined;
    }

    startBake(walker: Walker): void {
        this.cancelBake();
        this.bake = new Bake((this.next ?? this.current.level).solid, walker);
    }

    advanceBake(): igra.BakeProgress {
        return this.runningBake.advance();
    }

    /** Puts the new mesh in use. It returns the level too, if that is new. */
    finishBake() {
        const { milliseconds } = this.runningBake;
        const floor = new Floor(this.runningBake.finish());
        this.bake = undefined;
        const { next, shown } = this;
        if (next && !next.places && floor.polygons === 0) {
            igra.navmeshDestroy(floor.mesh);
            throw new Error(NO_FLOOR);
        }
        this.shown = { level: next ?? this.current.level, floor };
        this.next = undefined;
        this.clearCrowd();
        if (shown) igra.navmeshDestroy(shown.floor.mesh);
        if (!next) return { milliseconds };
        shown?.level.solid.free();
        const places = next.places ?? floor.suggestPlaces();
        return {
            milliseconds,
            level: { triangles: next.triangles, normals: normalsOf(next.triangles), bounds: next.solid.bounds, places },
        };
    }

    arrange({ start, goal, crates }: Places) {
        const { floor } = this.current;
        this.agents?.moveTo(toVec3(goal));
        return { surface: floor.carve(crates), route: floor.route(toVec3(start), toVec3(goal)) };
    }

    /** The point of the level that a ray meets first. It looks through faces from behind, as the view does. */
    pick(ray: igra.Init<igra.Ray>): igra.Vec3 | undefined {
        const cast = (skipBackFaces: number) =>
            igra.worldRaycast(this.current.level.solid.world, [ray], null, { skipBackFaces });
        return [...cast(1), ...cast(0)].find(({ outcome }) => outcome === igra.FOUND)?.point;
    }

    sendCrowd({ start, goal }: Places, count: number, radius: number): void {
        const agents = new Agents(this.current.floor.mesh, toVec3(start), count, radius);
        this.clearCrowd();
        this.agents = agents;
        this.agents.moveTo(toVec3(goal));
    }

    clearCrowd(): void {
        this.agents?.free();
        this.agents = undefined;
    }

    step(steps: number): igra.AgentState[] {
        return this.agents?.step(this.current.floor.mesh, steps) ?? [];
    }

    save(): Uint8Array<ArrayBuffer> {
        return igra.navmeshSave(this.current.floor.mesh);
    }

    private cancelBake(): void {
        this.bake?.cancel();
        this.bake = undefined;
    }

    private get current() {
        if (!this.shown) throw new Error('No level has been baked yet.');
        return this.shown;
    }

    private get runningBake(): Bake {
        if (!this.bake) throw new Error('No bake is running.');
        return this.bake;
    }
}
