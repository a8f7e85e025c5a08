import { range } from '../../arrays';
import type { Vec3 } from '../../igra';
import { pointIn } from '../../stage/handle';
import { vec3 } from '../../vectors';
import type { GridView } from './view';

/** Less than a cell of either shape, so that a stroke leaves no gaps. */
const SPACING = 0.5;

/** Points that cover a round brush, `size` cells wide, as it moves along a line. */
export function brushPoints(from: Vec3, to: Vec3, size: number): Vec3[] {
    const radius = (size - 1) / 2;
    const offsets = range(2 * size - 1).map((index) => index * SPACING - radius);
    const tip = offsets
        .flatMap((x) => offsets.map((z) => ({ x, z })))
        .filter(({ x, z }) => Math.hypot(x, z) <= radius + SPACING / 2);
    const stamps = Math.max(1, Math.ceil(Math.hypot(to.x - from.x, to.z - from.z) / ((size * SPACING) / 2)));
    return range(stamps + 1).flatMap((stamp) => {
        const along = (start: number, end: number) => start + ((end - start) * stamp) / stamps;
        return tip.map(({ x, z }) => vec3(along(from.x, to.x) + x, 0, along(from.z, to.z) + z));
    });
}

/** Calls back with each piece of a drag across the grid. */
export function onStroke(view: GridView, stroked: (from: Vec3, to: Vec3) => void): void {
    const { canvas } = view;
    let last = vec3(0, 0, 0);
    canvas.onpointerdown = (event) => {
        if (event.button !== 0 || !event.isPrimary) return;
        canvas.setPointerCapture(event.pointerId);
        last = view.toWorld(pointIn(canvas, event));
        stroked(last, last);
    };
    canvas.onpointermove = (event) => {
        if (!event.isPrimary || !canvas.hasPointerCapture(event.pointerId)) return;
        const from = last;
        last = view.toWorld(pointIn(canvas, event));
        stroked(from, last);
    };
}
