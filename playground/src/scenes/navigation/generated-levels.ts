import {
    BoxGeometry,
    CylinderGeometry,
    ExtrudeGeometry,
    Group,
    Mesh,
    Shape,
    Vector2,
    type BufferGeometry,
} from 'three';
import { at, range } from '../../arrays';
import * as igra from '../../igra';
import { packed, rounded, vec3 } from '../../vectors';
import type { Places } from './settings';
import { trianglesOf } from './triangles';

export interface Level {
    readonly triangles: Float32Array;
    readonly places?: Places;
}

/** A box by its least corner and its size. */
const block = (x: number, y: number, z: number, width: number, height: number, depth: number) =>
    new BoxGeometry(width, height, depth).translate(x + width / 2, y + height / 2, z + depth / 2);

/** A wedge that rises along +x from the origin, and is `width` wide along z. */
function ramp(length: number, height: number, width: number): BufferGeometry {
    const side = new Shape([new Vector2(0, 0), new Vector2(length, 0), new Vector2(length, height)]);
    return new ExtrudeGeometry(side, { depth: width, bevelEnabled: false });
}

const column = (x: number, z: number, radius: number, height: number) =>
    new CylinderGeometry(radius, radius, height, 12).translate(x, height / 2, z);

const merged = (parts: BufferGeometry[]) => trianglesOf(new Group().add(...parts.map((part) => new Mesh(part))));

/** Each of the walker's sizes decides some way here: gates, stairs, ramps of three slopes, and a low lintel. */
export function fort(): Level {
    const parts = [
        block(-26, -1, -18, 52, 1, 36),
        // Two terraces and the bridge between them.
        block(-26, 0, -18, 14, 3, 11),
        block(8, 0, -18, 18, 3, 13),
        block(-12, 2.6, -15, 20, 0.4, 4),
        block(19, 3, -18, 7, 2.5, 7),
        ...[-6, 2].map((x) => column(x, -13, 0.6, 2.6)),
        ...range(11).map((index) => block(-22, 0, -7 + index * 0.6, 5, 2.75 - index * 0.25, 0.6)),
        ramp(9, 3, 4.5)
            .rotateY(Math.PI / 2)
            .translate(17, 0, 4),
        ramp(7, 2.5, 3.5).translate(12, 3, -18),
        ramp(2.2, 3, 3).translate(5.8, 0, -9),
        // A wall with a wide gate, a narrow one and a low one.
        block(-3, 0, -7, 1.2, 2.2, 5),
        block(-3, 0, 2.5, 1.2, 2.2, 5),
        block(-3, 0, 9.4, 1.2, 2.2, 3.6),
        block(-3, 1.5, 13, 1.2, 0.7, 3),
        block(-3, 0, 16, 1.2, 2.2, 2),
        ...range(6).map((index) => column(6 + (index % 3) * 5.5, 9 + Math.floor(index / 3) * 5, 0.8, 3)),
        column(-11, 8, 2.2, 0.9),
        column(-11, 8, 0.6, 2.6),
    ];
    const places = { start: [-21, 0, 13], goal: [23, 5.5, -14], crates: [5, 0, 1.5, 12, 0, 3, -10, 0, -1] };
    return { triangles: merged(parts), places };
}

/** More vertices, and more indices, than a level of this size has. */
const MESH_CAPACITY = 30_000;

export function generated(kind: 'dungeon' | 'caves', seed: number): Level {
    const options = {
        kind: kind === 'caves' ? igra.MAZE_CAVES : igra.MAZE_DUNGEON,
        minRoomSize: 6,
        corridorWidth: 3,
        loops: 0.5,
    };
    const maze = igra.mazeCreate(BigInt(seed), 72, 48, options);
    const geometry = { wallHeight: 1.6, origin: vec3(-36, 0, -24) };
    const { entrance, exitCell } = igra.mazeRoute(maze);
    const ends = new igra.NativeArray(igra.Vec3, 2);
    igra.mazeCellsToWorld([entrance, exitCell], geometry, ends);
    const places = { start: rounded(ends.get(0)), goal: rounded(ends.get(1)), crates: [] };
    ends.free();
    const { positions, indices, needed } = igra.mazeMesh(maze, geometry, MESH_CAPACITY, MESH_CAPACITY);
    igra.mazeDestroy(maze);
    return { triangles: packed(indices.slice(0, needed.indexCount).map((index) => at(positions, index))), places };
}
