import { only } from '../../arrays';

export const MOST_MEGABYTES = 64;
export const MOST_TRIANGLES = 1_000_000;

export const isObj = ({ name }: File): boolean => /\.obj$/i.test(name);
export const isGltf = ({ name }: File): boolean => /\.gl(tf|b)$/i.test(name);

/** The level among files that came together, such as an OBJ with its materials. */
export const mainFile = (files: readonly File[]): File =>
    files.find((file) => isObj(file) || isGltf(file)) ?? only(files);
