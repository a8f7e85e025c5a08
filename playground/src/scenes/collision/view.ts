import {
    BoxGeometry,
    BufferGeometry,
    CapsuleGeometry,
    GridHelper,
    MeshBasicMaterial,
    SphereGeometry,
    Vector3,
} from 'three';
import { at } from '../../arrays';
import type { Body } from '../../igra';
import { SHAPE_BOX, SHAPE_CAPSULE, SHAPE_SPHERE } from '../../igra/constants.g';
import { Instances, Lines, matte, solid } from '../../stage/drawables';
import { palette } from '../../stage/palette';
import type { Viewport } from '../../stage/viewport';
import { packed, vec3 } from '../../vectors';
import { BALL, BLADE, BOUNDS, COURSE, SHOT_RADIUS, type Part } from './course';
import { HERO, type Setup } from './settings';
import type { Frame } from './simulation';

const NORMAL_LENGTH = 1.3;

/** A body's shape as the library has it, after any scaling. */
function geometryOf({ kind, radius, a, b }: Body, { mesh }: Part): BufferGeometry {
    if (kind === SHAPE_BOX) return new BoxGeometry(2 * b.x, 2 * b.y, 2 * b.z);
    if (kind === SHAPE_SPHERE) return new SphereGeometry(radius, 32, 20);
    if (kind === SHAPE_CAPSULE) return new CapsuleGeometry(radius, b.y - a.y, 8, 24);
    return mesh?.geometry().scale(b.x, b.y, b.z) ?? new BufferGeometry();
}

export class CollisionView {
    private readonly parts = COURSE.map((part) => ({
        part,
        shape: '',
        mesh: solid(new BufferGeometry(), matte(part.color)),
    }));
    private readonly hero = solid(
        new CapsuleGeometry(HERO.radius, HERO.height - 2 * HERO.radius, 6, 16).translate(0, HERO.height / 2, 0),
        matte(palette.white),
    );
    private readonly ball = solid(new SphereGeometry(BALL.radius), matte(palette.amber));
    private readonly blade = solid(new BoxGeometry(2 * BLADE.b.x, 2 * BLADE.b.y, 2 * BLADE.b.z), matte(palette.amber));
    private readonly clear = new Lines(palette.amber, 3);
    private readonly guides = new Lines(palette.amber, 1.5, { transparent: true, opacity: 0.4 });
    private readonly normals = new Lines(palette.white, 2, { depthTest: false, transparent: true });
    private readonly hits = new Instances(
        new SphereGeometry(0.14, 12, 8),
        new MeshBasicMaterial({ depthTest: false, transparent: true }),
    );
    private readonly shots = new Instances(
        new SphereGeometry(SHOT_RADIUS, 10, 6),
        new MeshBasicMaterial({ color: palette.amber }),
    );

    constructor(private readonly viewport: Viewport) {
        const grid = new GridHelper(20, 10, '#39445c', '#39445c');
        const grids = [-6, 6].map((x) => grid.clone().translateX(x).translateY(0.01));
        const probes = [this.ball, this.blade, this.clear, this.guides, this.normals, this.hits, this.shots];
        viewport.world.add(...this.parts.map(({ mesh }) => mesh), ...grids, this.hero, ...probes);
        viewport.frame(BOUNDS, vec3(-0.14, 0.85, 1));
    }

    show({ bodies, feet, probe, shots }: Frame, kind: Setup['probe']): void {
        this.parts.forEach((drawn, index) => {
            const body = at(bodies, index);
            const shape = JSON.stringify([body.radius, body.b]);
            if (shape !== drawn.shape) {
                drawn.mesh.geometry.dispose();
                drawn.mesh.geometry = geometryOf(body, drawn.part);
                drawn.shape = shape;
            }
            drawn.mesh.position.copy(body.position);
            drawn.mesh.quaternion.copy(body.rotation);
        });
        this.hero.position.copy(feet);

        const { from, to, hits } = probe;
        const stop = new Vector3().copy(from).lerp(to, kind === 'shots' ? 0 : probe.clear);
        this.clear.setPath([from, stop]);
        this.guides.setSegments(packed([stop, to, from, { ...from, y: 0 }, to, { ...to, y: 0 }]));
        this.normals.setSegments(
            packed(
                hits.flatMap(({ point, normal }) => [
                    point,
                    new Vector3().copy(normal).multiplyScalar(NORMAL_LENGTH).add(point),
                ]),
            ),
        );
        this.hits.set(hits, (copy, { point }) => copy.position.copy(point));
        this.shots.set(shots, (copy, position) => copy.position.copy(position));
        this.ball.visible = kind === 'ball';
        this.blade.visible = kind === 'blade';
        this.ball.position.copy(stop);
        this.blade.position.copy(stop);
        this.blade.rotation.y = probe.angle;
        this.viewport.redraw();
    }
}
