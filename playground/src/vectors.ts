import { at } from './arrays';
import type { Cell, Vec3 } from './igra';

export const vec3 = (x: number, y: number, z: number): Vec3 => ({ x, y, z });

export const toVec3 = (numbers: readonly number[]): Vec3 => vec3(at(numbers, 0), at(numbers, 1), at(numbers, 2));

export const toCell = (numbers: readonly number[]): Cell => ({ x: at(numbers, 0), y: at(numbers, 1) });

/** Short enough for the address. */
export const rounded = ({ x, y, z }: Vec3): number[] => [x, y, z].map((value) => Math.round(value * 100) / 100);

export const radians = (degrees: number): number => (degrees * Math.PI) / 180;

export function packed(points: readonly Vec3[]): Float32Array {
    const floats = new Float32Array(points.length * 3);
    points.forEach(({ x, y, z }, index) => floats.set([x, y, z], index * 3));
    return floats;
}

/** A point's x and z, for the address. */
export const onPlan = (point: Vec3): number[] => rounded(point).toSpliced(1, 1);
