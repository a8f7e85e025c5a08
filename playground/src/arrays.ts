/** An element that must exist. */
export function at<T>(items: ArrayLike<T>, index: number): T {
    const item = items[index];
    if (item === undefined) throw new RangeError(`There is no element ${index} among ${items.length}.`);
    return item;
}

/** The answer to a batch of one. */
export const only = <T>(items: ArrayLike<T>): T => at(items, 0);

export const range = (count: number): number[] => Array.from({ length: count }, (_, index) => index);

/** Whole runs of `size` elements. */
export function chunks<T>(items: readonly T[], size: number): T[][] {
    return range(Math.floor(items.length / size)).map((index) => items.slice(index * size, (index + 1) * size));
}
