import { at, only } from '../../arrays';
import * as igra from '../../igra';
import { vec3 } from '../../vectors';
import { BALL, BLADE, SHOT_RADIUS } from './course';
import type { Setup } from './settings';

/** How far the blade turns on its way from A to B, in radians. */
const BLADE_TURN = 1.5 * Math.PI;
const SHOT_SPEED = 24;

export interface Probe {
    readonly from: igra.Vec3;
    readonly to: igra.Vec3;
    /** Nearest first. */
    readonly hits: readonly igra.Hit[];
    /** How much of the way is clear, from 0 to 1. */
    readonly clear: number;
    /** How far the swept shape has turned by then. */
    readonly angle: number;
}

function lineOf({ from: a, to: b, aim }: Setup) {
    const [from, to] = [vec3(at(a, 0), aim, at(a, 1)), vec3(at(b, 0), aim, at(b, 1))];
    const direction = vec3(to.x - from.x, 0, to.z - from.z);
    return { from, to, direction, length: Math.hypot(direction.x, direction.z) };
}

export function probe(world: igra.World, setup: Setup): Probe {
    const { from, to, direction, length } = lineOf(setup);
    const reach = { direction, maxDistance: length };
    const cast = {
        ray: () => igra.worldRaycastAll(world, [{ origin: from, ...reach }], null, null).hits,
        ball: () => igra.worldCast(world, [{ body: { ...BALL, position: from }, ...reach }], null),
        blade: () =>
            igra.worldSweep(
                world,
                [{ body: { ...BLADE, position: from }, movement: direction, turn: vec3(0, BLADE_TURN, 0) }],
                null,
            ),
        shots: () => [],
    }[setup.probe];
    const hits = cast().filter(({ outcome }) => outcome === igra.FOUND);
    // A turning sweep gives a time, where the others give a distance.
    const clear = hits.length === 0 ? 1 : only(hits).distance / (setup.probe === 'blade' ? 1 : length);
    return { from, to, hits, clear, angle: clear * BLADE_TURN };
}

/** Fires a bouncing ball from A towards B. `wobble` spreads the shots. */
export function shoot(world: igra.World, setup: Setup, wobble: number): void {
    const { from, direction, length } = lineOf(setup);
    if (length === 0) return;
    const [x, z] = [(direction.x * SHOT_SPEED) / length, (direction.z * SHOT_SPEED) / length];
    const [across, up] = [0.06 * Math.sin(wobble * 1.7), 2.5 + 1.5 * Math.sin(wobble)];
    const flight = { radius: SHOT_RADIUS, restitution: 0.55, friction: 0.2, bounces: 12, lifetime: 4 };
    igra.worldAddProjectiles(world, [
        { position: from, velocity: vec3(x - z * across, up, z + x * across), ...flight },
    ]);
}
