import { Group, OctahedronGeometry } from 'three';
import { at } from '../../arrays';
import type { Cell, CellRect, RoomLink } from '../../igra';
import { CellFloor } from '../../stage/cell-floor';
import { Boxes, Instances, Lines, matte } from '../../stage/drawables';
import { palette } from '../../stage/palette';
import type { Viewport } from '../../stage/viewport';
import { packed, vec3 } from '../../vectors';
import type { Recipe } from './settings';
import type { Level } from './simulation';

const ROOM_HEIGHT = 0.3;

const middleOf = ({ x, y }: Cell, height: number) => vec3(x + 0.5, height, y + 0.5);

function outlineOf({ x, y, width, height }: CellRect) {
    const [a, b, c, d] = [vec3(x, 0, y), vec3(x + width, 0, y), vec3(x + width, 0, y + height), vec3(x, 0, y + height)];
    return [a, b, b, c, c, d, d, a];
}

export class DungeonView {
    private readonly quadtree = new Lines(palette.stone, 1.5);
    private readonly rooms = new Boxes(matte('#2a7d7a'));
    private readonly tree = new Lines(palette.white, 3);
    private readonly loops = new Lines(palette.violet, 3);
    private readonly floor = new CellFloor();
    private readonly walls = new Boxes(matte('#7d8aa8'));
    private readonly route = new Lines(palette.amber, 3);
    private readonly chests = new Instances(new OctahedronGeometry(0.6), matte(palette.coral));
    private readonly shown = new Group();
    private size = '';

    constructor(private readonly viewport: Viewport) {
        viewport.world.add(this.shown);
    }

    showLevel({ width, height, partitions, rooms, links, pixels, walls, route, chests }: Level): void {
        const centreOf = ({ x, y, width, height }: CellRect) => vec3(x + width / 2, 2 * ROOM_HEIGHT, y + height / 2);
        const endsOf = ({ from, to }: RoomLink) => [centreOf(at(rooms, from)), centreOf(at(rooms, to))];
        this.quadtree.setSegments(packed(partitions.flatMap(({ area }) => outlineOf(area))));
        this.rooms.set(rooms, (copy, room) => {
            copy.position.set(room.x, 0, room.y);
            copy.scale.set(room.width, ROOM_HEIGHT, room.height);
        });
        this.tree.setSegments(packed(links.filter(({ isLoop }) => !isLoop).flatMap(endsOf)));
        this.loops.setSegments(packed(links.filter(({ isLoop }) => isLoop).flatMap(endsOf)));
        this.floor.setPixels(pixels, width, height);
        this.walls.setBounds(walls);
        this.route.setPath(route.map((cell) => middleOf(cell, 0.6)));
        this.chests.set(chests, (copy, cell) => copy.position.copy(middleOf(cell, 0.8)));
        if (this.size !== `${width} ${height}`)
            this.viewport.frame({ min: vec3(0, 0, 0), max: vec3(width, 1, height) }, vec3(0, 1.7, 1));
        this.size = `${width} ${height}`;
    }

    showStage(stage: Recipe['stage']): void {
        const layers = {
            quadtree: [this.quadtree],
            rooms: [this.quadtree, this.rooms],
            graph: [this.quadtree, this.rooms, this.tree, this.loops],
            tiles: [this.floor],
            walls: [this.floor, this.walls, this.route, this.chests],
        };
        this.shown.clear().add(...layers[stage]);
        this.viewport.redraw();
    }
}
