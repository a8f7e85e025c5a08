import { at, only, range } from '../../arrays';
import * as igra from '../../igra';
import type { GridMap } from './moving-ai';
import { applyPaint, paintBetween } from './paint';
import type { GridSettings } from './settings';

const NEIGHBORS = { eight: igra.NEIGHBORS_EIGHT, four: igra.NEIGHBORS_FOUR, hex: igra.NEIGHBORS_HEX };

/** A map as a grid, with paint on it and a flow field over it. */
export class Board {
    readonly grid: igra.Grid;
    readonly field = igra.flowFieldCreate();
    terrain: Uint8Array;
    /** Where A and B are until they are moved. */
    readonly ends: igra.PathRequest;

    constructor(
        readonly map: GridMap,
        cells: GridSettings['cells'],
    ) {
        this.terrain = map.terrain;
        this.grid = igra.gridCreate(map.width, map.height, map.terrain, { neighbors: NEIGHBORS[cells] });
        const near = (x: number, y: number) => ({ x: Math.floor(x * map.width), y: Math.floor(y * map.height) });
        const options = { snapRadius: Math.max(map.width, map.height), partial: 1 };
        const way = igra.gridFindPaths(this.grid, [{ start: near(0.15, 0.7), goal: near(0.9, 0.2) }], options).cells;
        this.ends = { start: only(way), goal: at(way, way.length - 1) };
    }

    /** Edits only the cells that differ, so that the grid and the field repair themselves. */
    setPaint(runs: readonly number[]): void {
        const painted = applyPaint(this.map.terrain, runs);
        const changed: number[] = [];
        painted.forEach((byte, index) => byte !== this.terrain[index] && changed.push(index));
        igra.gridSetCells(
            this.grid,
            changed.map((index) => this.cellOf(index)),
            changed.map((index) => at(painted, index)),
        );
        this.terrain = painted;
    }

    /** The paint after a stroke through some points. */
    stroke(runs: readonly number[], points: readonly igra.Vec3[], byte: number): number[] {
        const painted = applyPaint(this.map.terrain, runs);
        for (const cell of this.cellsAt(points)) painted[this.indexOf(cell)] = byte;
        return paintBetween(this.map.terrain, painted);
    }

    /** Points off the map are left out. */
    cellsAt(points: readonly igra.Vec3[]): igra.Cell[] {
        const { width, height } = this.map;
        return igra
            .gridWorldToCells(this.grid, points, 1)
            .filter(({ x, y }) => x >= 0 && y >= 0 && x < width && y < height);
    }

    centres(cells: readonly igra.Cell[]): igra.Vec3[] {
        const positions = new igra.NativeArray(igra.Vec3, cells.length);
        igra.gridCellsToWorld(this.grid, cells, 1, positions);
        const centres = positions.toArray();
        positions.free();
        return centres;
    }

    /** Every cell, or on a large map every so many, along both sides. */
    lattice(spacing: number): igra.Cell[] {
        const line = (side: number) => range(Math.ceil(side / spacing)).map((index) => index * spacing);
        return line(this.map.height).flatMap((y) => line(this.map.width).map((x) => ({ x, y })));
    }

    indexOf({ x, y }: igra.Cell): number {
        return y * this.map.width + x;
    }

    free(): void {
        igra.flowFieldDestroy(this.field);
        igra.gridDestroy(this.grid);
    }

    private cellOf(index: number): igra.Cell {
        return { x: index % this.map.width, y: Math.floor(index / this.map.width) };
    }
}
