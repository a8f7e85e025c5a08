import { Euler, IcosahedronGeometry, Quaternion, TorusKnotGeometry, type BufferGeometry } from 'three';
import { range } from '../../arrays';
import type { Body, Init, Quat, Vec3 } from '../../igra';
import { SHAPE_BOX, SHAPE_CAPSULE, SHAPE_MESH, SHAPE_SPHERE } from '../../igra/constants.g';
import { palette } from '../../stage/palette';
import { radians, vec3 } from '../../vectors';

export interface Part {
    readonly name: string;
    readonly color: string;
    readonly body: Init<Body>;
    /** The triangles of a mesh, or the points of a hull. */
    readonly mesh?: { readonly isHull: boolean; geometry(): BufferGeometry };
    /** Whether the sliders turn and stretch it. */
    readonly isExhibit?: boolean;
    /** Where a lift is at some time. */
    readonly poseAt?: (seconds: number) => { position: Vec3; rotation: Quat };
}

export function rotation(x: number, y: number, z: number): Quat {
    const turned = new Quaternion().setFromEuler(new Euler(x, y, z));
    return { x: turned.x, y: turned.y, z: turned.z, w: turned.w };
}

const box = (position: Vec3, width: number, height: number, depth: number) => ({
    kind: SHAPE_BOX,
    position,
    b: vec3(width / 2, height / 2, depth / 2),
});

/** Stands on the ground along the back of the course, from one x to another. */
const block = (name: string, from: number, to: number, height: number): Part => ({
    name,
    color: palette.stone,
    body: box(vec3((from + to) / 2, height / 2, -6), to - from, height, 4),
});

const exhibit = (name: string, color: string, x: number, body: Init<Body>, mesh?: Part['mesh']): Part => ({
    name,
    color,
    mesh,
    isExhibit: true,
    body: { ...body, position: vec3(x, 1.7, 4.5) },
});

const unscaledMesh = { kind: SHAPE_MESH, b: vec3(1, 1, 1) };

/** From 0 to 1 and back, with a rest at each end. */
const shuttle = (turns: number) => Math.min(1, Math.max(0, 0.5 - 0.65 * Math.cos(2 * Math.PI * turns)));

export const BOUNDS = { min: vec3(-16, -1, -10), max: vec3(16, 3, 10) };

export const COURSE: readonly Part[] = [
    { name: 'the ground', color: palette.ground, body: box(vec3(0, -0.5, 0), 32, 1, 20) },
    ...range(7).map((index) => block('the stairs', -11.9 + 0.7 * index, -11.2 + 0.7 * index, 0.25 * (index + 1))),
    block('the landing', -7, -3, 2),
    block('the tower', 0.2, 4.5, 4),
    {
        name: 'the ramp',
        color: palette.stone,
        body: { ...box(vec3(8.35, 1.9, -6), 8.9, 0.3, 4), rotation: rotation(0, 0, radians(-26.6)) },
    },
    {
        name: 'the lift',
        color: palette.teal,
        body: box(vec3(0, 0, 0), 3, 0.2, 4),
        poseAt: (seconds) => ({
            position: vec3(-1.4, 0.05 + 3.85 * shuttle(seconds / 9), -6),
            rotation: rotation(0, 0, 0),
        }),
    },
    {
        name: 'the turntable',
        color: palette.teal,
        body: box(vec3(0, 0, 0), 3.6, 0.2, 3.6),
        poseAt: (seconds) => ({
            position: vec3(-9 + 18 * shuttle(seconds / 24), 0.1, -0.8),
            rotation: rotation(0, seconds / 2, 0),
        }),
    },
    exhibit('the box', palette.blue, -6.5, { kind: SHAPE_BOX, b: vec3(1, 1, 1) }),
    exhibit('the sphere', palette.coral, -2.7, { kind: SHAPE_SPHERE, radius: 1.2 }),
    exhibit('the mesh', palette.violet, 1.4, unscaledMesh, {
        isHull: false,
        geometry: () => new TorusKnotGeometry(1, 0.28, 96, 10),
    }),
    exhibit('the capsule', palette.wood, 5.4, {
        kind: SHAPE_CAPSULE,
        radius: 0.75,
        a: vec3(0, -0.8, 0),
        b: vec3(0, 0.8, 0),
    }),
    exhibit('the hull', '#7bd88f', 9.2, unscaledMesh, { isHull: true, geometry: () => new IcosahedronGeometry(1.4) }),
];

export const BALL = { kind: SHAPE_SPHERE, radius: 0.5 };
export const BLADE = { kind: SHAPE_BOX, b: vec3(0.12, 0.06, 1.3) };
export const SHOT_RADIUS = 0.16;
