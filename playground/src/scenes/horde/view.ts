import { CylinderGeometry, MeshBasicMaterial, RingGeometry } from 'three';
import { CellFloor } from '../../stage/cell-floor';
import { Boxes, Instances, Lines, matte } from '../../stage/drawables';
import { palette } from '../../stage/palette';
import type { Viewport } from '../../stage/viewport';
import { packed, vec3 } from '../../vectors';
import type { Arena } from './arena';
import { ARENA, SPEED, TURRET_RANGE } from './settings';
import type { Frame } from './simulation';
import { Swarm } from './swarm';

export const BOUNDS = { min: vec3(0, 0, 0), max: vec3(ARENA.width, 1, ARENA.height) };
const TURRET_HEIGHT = 1.8;

export class HordeView {
    private readonly floor = new CellFloor();
    private readonly walls = new Boxes(matte(palette.stone));
    private readonly turrets = new Instances(
        new CylinderGeometry(0.4, 0.8, TURRET_HEIGHT, 8).translate(0, TURRET_HEIGHT / 2, 0),
        matte(palette.teal, { emissive: '#0d4a42' }),
    );
    private readonly ranges = new Instances(
        new RingGeometry(TURRET_RANGE - 0.1, TURRET_RANGE, 48).rotateX(-Math.PI / 2).translate(0, 0.05, 0),
        new MeshBasicMaterial({ color: palette.teal, transparent: true, opacity: 0.25 }),
    );
    private readonly beams = new Lines('#b8fff4', 2);
    private readonly swarm = new Swarm();

    constructor(private readonly viewport: Viewport) {
        viewport.renderer.shadowMap.enabled = false;
        viewport.world.add(this.floor, this.walls, this.turrets, this.ranges, this.beams, this.swarm);
        viewport.frame(BOUNDS, vec3(0, 2.2, 1));
    }

    showScenery({ walls, pixels, turrets, radius }: Arena['scenery'], enemies: number): void {
        this.floor.setPixels(pixels, ARENA.width, ARENA.height);
        this.walls.setBounds(walls);
        for (const drawn of [this.turrets, this.ranges])
            drawn.set(turrets, (copy, position) => copy.position.copy(position));
        this.swarm.reset(enemies, radius, SPEED * radius);
    }

    show({ states, beams }: Frame): void {
        this.swarm.move(states);
        this.beams.setSegments(packed(beams.flatMap(({ from, to }) => [{ ...from, y: TURRET_HEIGHT }, to])));
        this.viewport.redraw();
    }
}
