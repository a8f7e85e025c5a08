import { at, range } from '../../arrays';
import type { Vec3 } from '../../igra';
import { FOUND } from '../../igra/constants.g';
import { element, onResize } from '../../shell/dom';
import type { Point } from '../../stage/handle';
import { palette } from '../../stage/palette';
import { vec3 } from '../../vectors';
import type { Picture } from './simulation';

const MARGIN_PIXELS = 14;

/** Outlines round a cell's centre, a little small so that lines show between cells. */
const SQUARE = range(4).map((corner) => polar(0.67, (corner + 0.5) / 4));
const HEXAGON = range(6).map((corner) => polar(0.545, (corner + 0.5) / 6));

function polar(radius: number, turns: number): Point {
    return { x: radius * Math.cos(2 * Math.PI * turns), y: radius * Math.sin(2 * Math.PI * turns) };
}

/** Draws a grid from above, as large as the stage allows. */
export class GridView {
    readonly canvas = element('canvas', { className: 'paintable', role: 'img', ariaLabel: 'The grid' });
    private picture: Picture | undefined;
    private scale = 1;
    private corner: Point = { x: 0, y: 0 };

    constructor(
        stage: HTMLElement,
        signal: AbortSignal,
        private readonly onDrawn: (picture: Picture) => void,
    ) {
        stage.append(this.canvas);
        onResize(stage, signal, () => this.picture && this.show(this.picture));
    }

    toStage({ x, z }: Vec3): Point {
        return { x: this.corner.x + x * this.scale, y: this.corner.y + z * this.scale };
    }

    toWorld({ x, y }: Point): Vec3 {
        return vec3((x - this.corner.x) / this.scale, 0, (y - this.corner.y) / this.scale);
    }

    show(picture: Picture): void {
        const { clientWidth: width, clientHeight: height } = this.canvas;
        const { extent } = picture;
        this.picture = picture;
        this.scale = Math.min((width - 2 * MARGIN_PIXELS) / extent.x, (height - 2 * MARGIN_PIXELS) / extent.y);
        this.corner = { x: (width - extent.x * this.scale) / 2, y: (height - extent.y * this.scale) / 2 };
        this.canvas.width = width * devicePixelRatio;
        this.canvas.height = height * devicePixelRatio;
        const pen = this.canvas.getContext('2d');
        if (!pen) throw new Error('The browser cannot draw on a canvas.');
        pen.scale(devicePixelRatio, devicePixelRatio);
        pen.transform(this.scale, 0, 0, this.scale, this.corner.x, this.corner.y);
        pen.lineJoin = pen.lineCap = 'round';
        if (picture.spacing === 1) drawCells(pen, picture);
        else drawBitmap(pen, picture);
        drawFlow(pen, picture);
        pen.beginPath();
        for (const { x, z } of picture.points) pen.lineTo(x, z);
        for (const [color, pixels] of [
            [palette.background, 7],
            [palette.amber, 3.5],
        ] as const) {
            pen.strokeStyle = color;
            pen.lineWidth = pixels / this.scale;
            pen.stroke();
        }
        this.onDrawn(picture);
    }
}

function drawCells(pen: CanvasRenderingContext2D, { lattice, colors, isHex }: Picture): void {
    lattice.forEach((centre, cell) => {
        pen.fillStyle = `rgb(${colors.subarray(4 * cell, 4 * cell + 3).join()})`;
        pen.beginPath();
        for (const { x, y } of isHex ? HEXAGON : SQUARE) pen.lineTo(centre.x + x, centre.z + y);
        pen.fill();
    });
}

function drawBitmap(pen: CanvasRenderingContext2D, { colors, width, height, extent }: Picture): void {
    const bitmap = new OffscreenCanvas(width, height);
    bitmap.getContext('2d')?.putImageData(new ImageData(colors, width, height), 0, 0);
    pen.imageSmoothingEnabled = pen.getTransform().a < 2;
    pen.drawImage(bitmap, 0, 0, extent.x, extent.y);
}

/** Arrows run from teal at the goal to violet where the way costs most. */
function drawFlow(pen: CanvasRenderingContext2D, { flow, lattice, spacing }: Picture): void {
    const most = Math.max(1, ...flow.map(({ cost }) => cost));
    flow.forEach(({ outcome, cost, direction }, index) => {
        if (outcome !== FOUND) return;
        const { x, z } = at(lattice, index);
        const [forward, across] = [0.27 * spacing * direction.x, 0.27 * spacing * direction.z];
        pen.fillStyle = `hsl(${170 + (95 * cost) / most} 75% 64% / 0.85)`;
        pen.beginPath();
        pen.moveTo(x + forward, z + across);
        pen.lineTo(x - forward - 0.55 * across, z - across + 0.55 * forward);
        pen.lineTo(x - 0.5 * forward, z - 0.5 * across);
        pen.lineTo(x - forward + 0.55 * across, z - across - 0.55 * forward);
        pen.fill();
    });
}
