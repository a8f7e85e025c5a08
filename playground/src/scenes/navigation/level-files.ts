import { mainFile } from '../../file-checks';

export const MOST_MEGABYTES = 64;
export const MOST_TRIANGLES = 1_000_000;

export const isObj = ({ name }: File): boolean => /\.obj$/i.test(name);
export const isGltf = ({ name }: File): boolean => /\.gl(tf|b)$/i.test(name);

export const levelFile = (files: readonly File[]): File => mainFile(files, (file) => isObj(file) || isGltf(file));
