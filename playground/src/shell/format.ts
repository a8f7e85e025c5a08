export const count = (value: number | bigint): string => value.toLocaleString('en');

export const hex = (hash: bigint): string => hash.toString(16).padStart(16, '0');

/** Browsers tell the time to about a tenth of a millisecond. */
export const duration = (milliseconds: number): string =>
    milliseconds < 0.1
        ? 'under 0.1 ms'
        : `${milliseconds < 100 ? milliseconds.toFixed(1) : count(Math.round(milliseconds))} ms`;
