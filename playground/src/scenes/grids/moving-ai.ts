// Maps in the format of the Moving AI Lab's benchmarks.

import { MOST_SIDE, TERRAIN } from './settings';

export interface GridMap {
    readonly width: number;
    readonly height: number;
    readonly terrain: Uint8Array;
}

export const MOST_MEGABYTES = 8;

const [OPEN, BLOCKED] = ['.GS', '@OTW'];

export function parseMap(text: string): GridMap {
    const lines = text
        .split(/\r\n?|\n/)
        .map((line, index) => ({ text: line.trim(), number: index + 1 }))
        .filter((line) => line.text !== '');
    const start = lines.findIndex((line) => line.text.toLowerCase() === 'map');
    if (start < 0) throw new Error('it is not a Moving AI map, which has a line that says “map”');
    const side = (name: string) => {
        const found = lines
            .slice(0, start)
            .map((line) => new RegExp(`^${name}\\s+(\\d+)$`, 'i').exec(line.text)?.[1])
            .find(Boolean);
        const cells = Number(found ?? 0);
        if (cells === 0) throw new Error(`it gives no ${name} above 0 before the line “map”`);
        if (cells > MOST_SIDE) throw new Error(`its ${name} is ${cells} cells, and the limit is ${MOST_SIDE}`);
        return cells;
    };
    const [width, height, rows] = [side('width'), side('height'), lines.slice(start + 1)];
    if (rows.length !== height) throw new Error(`it has ${rows.length} rows, but its height is ${height}`);

    const terrain = new Uint8Array(width * height);
    rows.forEach((row, y) => {
        if (row.text.length !== width)
            throw new Error(`line ${row.number} has ${row.text.length} cells, but the width is ${width}`);
        for (let x = 0; x < width; x++) {
            const letter = row.text.charAt(x);
            if (OPEN.includes(letter)) terrain[y * width + x] = TERRAIN.grass;
            else if (!BLOCKED.includes(letter))
                throw new Error(`line ${row.number} has “${letter}”, which is none of ${OPEN}${BLOCKED}`);
        }
    });
    if (!terrain.includes(TERRAIN.grass)) throw new Error('it has no floor, since every cell is blocked');
    return { width, height, terrain };
}
