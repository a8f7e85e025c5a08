import { at } from '../../arrays';
import { TERRAIN } from './settings';

type Color = readonly [red: number, green: number, blue: number];

const WALL: Color = [70, 81, 106];
const GRASS: Color = [21, 28, 41];
const MUD: Color = [84, 56, 36];
const LIGHT: Color = [12, 50, 56];

const lit = (color: Color) => color.map((value, channel) => value + at(LIGHT, channel));

/** Red, green, blue and alpha for each cell. */
export function colorCells(terrain: Uint8Array, seen: readonly number[]): Uint8ClampedArray<ArrayBuffer> {
    const colorOf = (byte?: number) => (byte === TERRAIN.wall ? WALL : byte === TERRAIN.grass ? GRASS : MUD);
    const pixels = new Uint8ClampedArray(terrain.length * 4).fill(255);
    terrain.forEach((byte, cell) => pixels.set(colorOf(byte), cell * 4));
    for (const cell of seen) pixels.set(lit(colorOf(terrain[cell])), cell * 4);
    return pixels;
}
