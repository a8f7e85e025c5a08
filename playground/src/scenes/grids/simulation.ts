import { at, only } from '../../arrays';
import { checkSize } from '../../file-checks';
import * as igra from '../../igra';
import { toCell } from '../../vectors';
import { Board } from './board';
import { colorCells } from './colors';
import { caveMap, emptyMap } from './maps';
import { MOST_MEGABYTES, parseMap, type GridMap } from './moving-ai';
import type { GridSettings } from './settings';

/** A larger map is drawn as a picture, with an arrow for only some of its cells. */
const MOST_DRAWN_CELLS = 5000;

export type Picture = ReturnType<Grids['update']>;

export class Grids {
    private file: GridMap | undefined;
    private made: { board: Board; recipe: string } | undefined;

    /** Returns whether the map has the size of the last file's, so that the same paint fits it. */
    async open(file: File): Promise<boolean> {
        checkSize(file, MOST_MEGABYTES);
        const [last, map] = [this.file, parseMap(await file.text())];
        this.file = map;
        this.made?.board.free();
        this.made = undefined;
        return last?.width === map.width && last.height === map.height;
    }

    update(settings: GridSettings) {
        const board = this.boardFor(settings);
        const { width, height } = board.map;
        board.setPaint(settings.paint);
        const { start, goal, cursor } = placesOn(board, settings);
        const shape = settings.smooth ? igra.PATH_SMOOTH : igra.PATH_CORNERS;
        const { paths, cells } = igra.gridFindPaths(board.grid, [{ start: start.cell, goal: goal.cell }], {
            shape,
            partial: 1,
        });
        const seen =
            settings.sight > 0
                ? igra.gridFieldOfView(board.grid, { cell: start.cell, radius: settings.sight }, null)
                : [];

        const spacing = Math.ceil(Math.sqrt((width * height) / MOST_DRAWN_CELLS));
        const lattice = board.centres(board.lattice(spacing));
        const edges = board.centres([
            { x: width - 1, y: 1 },
            { x: 0, y: height - 1 },
        ]);
        const margin = only(lattice).z;
        return {
            width,
            height,
            extent: { x: at(edges, 0).x + 0.5, y: at(edges, 1).z + margin },
            isHex: settings.cells === 'hex',
            spacing,
            lattice,
            colors: colorCells(
                board.terrain,
                seen.map((cell) => board.indexOf(cell)),
            ),
            flow: settings.flow ? sampleFlow(board, goal.cell, lattice) : [],
            seenCells: seen.length,
            path: only(paths),
            points: board.centres(cells),
            start,
            goal,
            cursor,
        };
    }

    cellAt(settings: GridSettings, point: igra.Vec3): igra.Cell | undefined {
        return this.boardFor(settings).cellsAt([point])[0];
    }

    cursorCentre(settings: GridSettings): igra.Vec3 {
        return placesOn(this.boardFor(settings), settings).cursor.centre;
    }

    stroke(settings: GridSettings, points: readonly igra.Vec3[], byte: number): number[] {
        return this.boardFor(settings).stroke(settings.paint, points, byte);
    }

    private boardFor({ map, seed, cells }: GridSettings): Board {
        const recipe = `${map} ${seed} ${cells}`;
        if (this.made?.recipe === recipe) return this.made.board;
        const board = new Board(
            map === 'caves' ? caveMap(seed) : map === 'file' && this.file ? this.file : emptyMap(),
            cells,
        );
        this.made?.board.free();
        this.made = { board, recipe };
        return board;
    }
}

function placesOn(board: Board, { start, goal, cursor }: GridSettings) {
    const place = (given: readonly number[], otherwise: igra.Cell) => {
        const cell = given.length > 0 ? toCell(given) : otherwise;
        return { cell, centre: only(board.centres([cell])) };
    };
    const middle = { x: board.map.width >> 1, y: board.map.height >> 1 };
    return { start: place(start, board.ends.start), goal: place(goal, board.ends.goal), cursor: place(cursor, middle) };
}

function sampleFlow({ field, grid }: Board, goal: igra.Cell, points: readonly igra.Vec3[]): igra.FlowSample[] {
    igra.flowFieldMoveGoals(field, [goal]);
    return igra.flowFieldAdvance(field, grid, 0n) === igra.FOUND ? igra.flowFieldSample(field, points) : [];
}
