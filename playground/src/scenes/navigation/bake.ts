import { only } from '../../arrays';
import { Fault, messageOf } from '../../errors';
import * as igra from '../../igra';
import { count } from '../../shell/format';
import { radians, vec3 } from '../../vectors';
import type { Walker } from './settings';

/** How long a slice of a bake keeps the worker from its other calls. */
const SLICE_MILLISECONDS = 25;

/** A level's triangles as a collision world. */
export class Solid {
    readonly world: igra.World;
    readonly bounds: igra.Aabb;

    constructor(triangles: Float32Array) {
        const indices = new Uint32Array(triangles.length / 3).map((_, index) => index);
        const mesh = igra.meshCreate(triangles, indices, indices.length / 3, null);
        const body = { kind: igra.SHAPE_MESH, geometry: mesh, b: vec3(1, 1, 1) };
        this.bounds = only(igra.bodiesBounds([body]));
        this.world = igra.worldCreate();
        igra.worldAdd(this.world, [{ body, flags: igra.COLLIDER_STATIC }]);
        igra.meshDestroy(mesh);
    }

    free(): void {
        igra.worldDestroy(this.world);
    }
}

/** A level's size, and its distance from the origin where that is the greater. Either can be too much for a bake. */
function describe({ min, max }: igra.Aabb): string {
    const metres = (length: number) => `${count(Math.round(length))} m`;
    const across = Math.max(max.x - min.x, max.z - min.z);
    const away = Math.hypot(...(['x', 'y', 'z'] as const).map((axis) => Math.max(0, min[axis], -max[axis])));
    return `${metres(across)} across${away > across ? ` and ${metres(away)} from the origin` : ''}`;
}

/** A navigation mesh in the making. */
export class Bake {
    readonly mesh: igra.NavMesh;
    /** The library's time so far. */
    milliseconds = 0;
    private readonly baker: igra.NavBaker;

    constructor({ world, bounds }: Solid, walker: Walker) {
        const { radius, height, step, slope, drop } = walker;
        const walk = { radius, height, stepHeight: step, maxSlope: radians(slope) };
        try {
            this.mesh = igra.navmeshCreateEmpty(bounds, walk, { maxDrop: drop });
        } catch (cause) {
            if (cause instanceof Fault) throw cause;
            throw new Error(
                `The level is ${describe(bounds)}, and cannot be baked for this walker (${messageOf(cause)})`,
                { cause },
            );
        }
        this.baker = igra.navBakerCreate(this.mesh, world, [bounds]);
    }

    /** Bakes for a while. With the last tile, the mesh gets them all. */
    advance(): igra.BakeProgress {
        const [start, spent] = [performance.now(), igra.millisecondsSpent()];
        let progress;
        do progress = igra.navBakerAdvance(this.baker, 1);
        while (progress.done < progress.total && performance.now() - start < SLICE_MILLISECONDS);
        if (progress.done === progress.total) igra.navmeshApply(this.mesh, this.baker);
        this.milliseconds += igra.millisecondsSpent() - spent;
        return progress;
    }

    /** Hands the mesh over to the caller. */
    finish(): igra.NavMesh {
        igra.navBakerDestroy(this.baker);
        return this.mesh;
    }

    cancel(): void {
        igra.navmeshDestroy(this.finish());
    }
}
