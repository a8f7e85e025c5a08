import {
    BackSide,
    BoxGeometry,
    BufferAttribute,
    BufferGeometry,
    CapsuleGeometry,
    FrontSide,
    Group,
    LineBasicMaterial,
    LineSegments,
    Mesh,
    Plane,
    Vector3,
} from 'three';
import { AGENT_ARRIVED, AGENT_NO_PATH, AGENT_STUCK } from '../../igra/constants.g';
import type { Aabb, AgentState, Vec3 } from '../../igra';
import { Instances, Lines, matte, setVertices, solid } from '../../stage/drawables';
import type { Point } from '../../stage/handle';
import { palette } from '../../stage/palette';
import type { Viewport } from '../../stage/viewport';
import { vec3 } from '../../vectors';
import type { Surface } from './floor';
import { CRATE_SIDE, type Walker } from './settings';

const STATUS_COLORS: Readonly<Record<number, string>> = {
    [AGENT_ARRIVED]: palette.amber,
    [AGENT_STUCK]: palette.coral,
    [AGENT_NO_PATH]: palette.coral,
};

/** A baked surface may lie a little under the level's own, where it could not be seen. */
const LIFT = 0.12;

export class NavigationView {
    private readonly roof = new Plane(new Vector3(0, -1, 0), 0);
    private readonly level = solid(
        new BufferGeometry(),
        matte(palette.stone, { flatShading: true, shadowSide: FrontSide }),
    );
    /** Faces seen from behind are faint, so that one can look into a level that was modelled from inside. */
    private readonly backs = new Mesh(
        this.level.geometry,
        matte(palette.stone, { flatShading: true, side: BackSide, transparent: true, opacity: 0.2, depthWrite: false }),
    );
    private readonly surface = new Mesh(
        new BufferGeometry(),
        matte('#1fb5a5', { flatShading: true, transparent: true, opacity: 0.42, depthWrite: false }),
    );
    private readonly joins = new LineSegments(
        new BufferGeometry(),
        new LineBasicMaterial({ color: '#b8fff4', transparent: true, opacity: 0.22 }),
    );
    private readonly walls = new Lines('#8df5e5', 1.2);
    private readonly links = new Lines(palette.violet, 1.5);
    private readonly path = new Lines(palette.amber, 4, { transparent: true });
    private readonly hiddenPath = new Lines(palette.amber, 2, { transparent: true, opacity: 0.35, depthTest: false });
    private readonly crates = new Instances(new BoxGeometry().translate(0, 0.5, 0), matte(palette.wood));
    private readonly agents = new Instances(new CapsuleGeometry(0.5, 1, 3, 8).translate(0, 1, 0), matte(palette.white));
    private bounds: Aabb = { min: vec3(0, 0, 0), max: vec3(0, 0, 0) };

    constructor(private readonly viewport: Viewport) {
        this.surface.receiveShadow = true;
        this.level.material.clipShadows = true;
        for (const { material } of [this.level, this.backs, this.surface, this.joins, this.walls, this.links]) {
            material.clippingPlanes = [this.roof];
        }
        this.joins.renderOrder = 1;
        this.path.renderOrder = this.hiddenPath.renderOrder = 2;
        this.path.position.y = LIFT;
        this.hiddenPath.position.y = LIFT;
        const overlay = new Group().add(this.surface, this.joins, this.walls, this.links, this.path, this.hiddenPath);
        overlay.position.y = LIFT;
        viewport.renderer.localClippingEnabled = true;
        viewport.world.add(this.level, this.backs, overlay, this.crates, this.agents);
    }

    showLevel(triangles: Float32Array, normals: Float32Array, bounds: Aabb): void {
        setVertices(this.level, triangles);
        this.level.geometry.setAttribute('normal', new BufferAttribute(normals, 3));
        this.backs.geometry = this.level.geometry;
        this.bounds = bounds;
        this.viewport.frame(bounds, vec3(0.2, 1.15, 1));
    }

    /** Hides the top of the level, by a share of its height. */
    cutRoof(percent: number): void {
        const { min, max } = this.bounds;
        this.roof.constant = percent > 0 ? max.y - ((max.y - min.y) * percent) / 100 : max.y + 1;
        this.viewport.redraw();
    }

    /** A ray into the part of the level that is shown. */
    rayAt(point: Point): { origin: Vec3; direction: Vec3 } {
        const ray = this.viewport.rayAt(point);
        if (this.roof.distanceToPoint(ray.origin) < 0) ray.recast(ray.distanceToPlane(this.roof) ?? 0);
        return ray;
    }

    showSurface({ triangles, walls, joins, links }: Surface): void {
        setVertices(this.surface, triangles);
        this.surface.geometry.computeVertexNormals();
        setVertices(this.joins, joins);
        this.walls.setSegments(walls);
        this.links.setSegments(links);
    }

    showRoute(points: readonly Vec3[], crates: readonly Vec3[]): void {
        this.path.setPath(points);
        this.hiddenPath.setPath(points);
        this.crates.set(crates, (copy, position) => {
            copy.position.copy(position);
            copy.scale.setScalar(CRATE_SIDE);
        });
        this.viewport.redraw();
    }

    showAgents(states: readonly AgentState[], { radius, height }: Walker): void {
        this.agents.set(states, (copy, { position, status }) => {
            copy.position.copy(position);
            copy.scale.set(2 * radius, height / 2, 2 * radius);
            return STATUS_COLORS[status] ?? palette.white;
        });
        this.viewport.redraw();
    }
}
