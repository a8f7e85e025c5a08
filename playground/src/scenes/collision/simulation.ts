import { only } from '../../arrays';
import * as igra from '../../igra';
import { radians, vec3 } from '../../vectors';
import { COURSE, rotation, type Part } from './course';
import { Hero, type Input } from './hero';
import { probe, shoot } from './probes';
import { PACE, type Setup } from './settings';

const STEPS_A_SHOT = 4;

export type Frame = ReturnType<Collision['step']>;

function bodyOf({ body, mesh }: Part): igra.Init<igra.Body> {
    if (!mesh) return body;
    const geometry = mesh.geometry();
    const points = Float32Array.from(geometry.getAttribute('position').array);
    const indices = Uint32Array.from(geometry.index?.array ?? []);
    return {
        ...body,
        geometry: mesh.isHull
            ? igra.meshCreateHull(points)
            : igra.meshCreate(points, indices, indices.length / 3, null),
    };
}

export class Collision {
    private readonly world = igra.worldCreate();
    private readonly parts = COURSE.map((part) => {
        const body = { ...bodyOf(part), ...part.poseAt?.(0) };
        // A lift lets a character through from below, so that it crushes nobody.
        const flags = part.poseAt ? igra.COLLIDER_ONE_WAY : part.isExhibit ? 0 : igra.COLLIDER_STATIC;
        return { ...part, body, id: only(igra.worldAdd(this.world, [{ body, flags }])) };
    });
    private hero: Hero | undefined;
    private exhibited = '';
    private liftSeconds = 0;
    private steps = 0;
    private impacts = 0;

    step(setup: Setup, input: Input, steps: number) {
        const hero = (this.hero ??= new Hero(this.world, setup.feet));
        this.exhibit(setup);
        for (let step = 0; step < steps; step++) {
            if (setup.lifts) this.moveLifts();
            hero.step(setup, input);
            this.stepShots(setup);
        }
        const probed = probe(this.world, setup);
        const nameOf = (id: number) =>
            id === hero.id ? 'the character' : this.parts.find((part) => part.id === id)?.name;
        return {
            bodies: igra
                .worldGet(
                    this.world,
                    this.parts.map(({ id }) => id),
                )
                .map(({ body }) => body),
            feet: hero.feet,
            ground: nameOf(hero.ground),
            probe: probed,
            struck: probed.hits.map(({ id }) => nameOf(id)),
            shots: igra.worldProjectiles(this.world).map(({ position }) => position),
            impacts: this.impacts,
        };
    }

    /** The point of the course that a ray meets first. */
    pick(ray: igra.Init<igra.Ray>): igra.Vec3 | undefined {
        return igra.worldRaycast(this.world, [ray], null, null).find(({ outcome }) => outcome === igra.FOUND)?.point;
    }

    private exhibit({ turn, stretch }: Setup): void {
        if (this.exhibited === `${turn} ${stretch}`) return;
        this.exhibited = `${turn} ${stretch}`;
        const exhibits = this.parts.filter(({ isExhibit }) => isExhibit);
        const turned = rotation(radians(turn), radians(turn), 0);
        const colliders = exhibits.map(({ body }) => ({
            body: { ...igra.bodyScale(body, vec3(1, stretch, 1)), rotation: turned },
        }));
        igra.worldReplace(
            this.world,
            exhibits.map(({ id }) => id),
            colliders,
        );
    }

    private moveLifts(): void {
        this.liftSeconds += PACE.seconds;
        for (const { id, poseAt } of this.parts) {
            const pose = poseAt?.(this.liftSeconds);
            if (pose) igra.worldMove(this.world, [id], [pose.position], [pose.rotation]);
        }
    }

    private stepShots(setup: Setup): void {
        if (setup.probe === 'shots' && this.steps++ % STEPS_A_SHOT === 0) shoot(this.world, setup, this.steps);
        igra.worldStepProjectiles(this.world, PACE.seconds, null);
        this.impacts += igra
            .worldProjectileEvents(this.world)
            .filter(({ flags }) => flags & igra.PROJECTILE_EVENT_HIT).length;
    }
}
