/** A fault in the library, after which its memory cannot be trusted. */
export class Fault extends Error {}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
