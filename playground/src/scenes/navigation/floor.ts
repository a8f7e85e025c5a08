import { at, chunks, only } from '../../arrays';
import * as igra from '../../igra';
import { packed, rounded, toVec3, vec3 } from '../../vectors';
import { withRandom } from '../seeded';
import { CRATE_SIDE, type Places } from './settings';

export interface Surface {
    readonly triangles: Float32Array;
    readonly walls: Float32Array;
    readonly joins: Float32Array;
    readonly links: Float32Array;
    readonly polygons: number;
}

export interface Route {
    readonly path: igra.Path;
    readonly points: igra.Vec3[];
}

const SAMPLES = 24;

/** A baked mesh, with the crates that stand on it. */
export class Floor {
    private crates: number[] = [];
    private cratePlaces: string | undefined;

    constructor(readonly mesh: igra.NavMesh) {}

    get polygons(): number {
        return igra.navmeshChangedTiles(this.mesh, 0n).reduce((sum, tile) => sum + tile.polygonCount, 0);
    }

    /** Returns the surface, unless it is the same as after the last call. */
    carve(places: readonly number[]): Surface | undefined {
        if (this.cratePlaces === String(places)) return undefined;
        const half = CRATE_SIDE / 2;
        const crate = { kind: igra.SHAPE_BOX, a: vec3(0, half, 0), b: vec3(half, half, half) };
        const bodies = chunks(places, 3).map((place) => ({ ...crate, position: toVec3(place) }));
        if (bodies.length === this.crates.length) igra.navmeshMoveObstacles(this.mesh, this.crates, bodies);
        else {
            const added = igra.navmeshAddObstacles(this.mesh, bodies);
            igra.navmeshRemoveObstacles(this.mesh, this.crates);
            this.crates = added;
        }
        this.cratePlaces = String(places);
        return this.surface();
    }

    route(start: igra.Vec3, goal: igra.Vec3): Route {
        const { paths, steps } = igra.navmeshFindPaths(this.mesh, [{ start, goal }], { partial: 1 });
        return { path: only(paths), points: steps.map(({ point }) => point) };
    }

    /** The longest way between some seeded points, so that a new level opens with something to see. */
    suggestPlaces(): Places {
        const points = withRandom(1, (random) => igra.navmeshRandomPoints(this.mesh, random, 2 * SAMPLES)).map(
            ({ point }) => point,
        );
        const requests = chunks(points, 2).map((ends) => ({ start: at(ends, 0), goal: at(ends, 1) }));
        const costs = igra.navmeshFindPaths(this.mesh, requests, null).paths.map(({ cost }) => cost);
        const { start, goal } = at(requests, costs.indexOf(Math.max(...costs)));
        return { start: rounded(start), goal: rounded(goal), crates: [] };
    }

    private surface(): Surface {
        const edges = igra.navmeshEdges(this.mesh, null);
        const lines = (kind: number) =>
            packed(edges.filter((edge) => edge.kind === kind).flatMap(({ from, to }) => [from, to]));
        return {
            triangles: packed(igra.navmeshTriangles(this.mesh)),
            walls: lines(igra.NAV_EDGE_WALL),
            joins: lines(igra.NAV_EDGE_PORTAL),
            links: lines(igra.NAV_EDGE_LINK),
            polygons: this.polygons,
        };
    }
}
