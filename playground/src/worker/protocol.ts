// Each scene's simulation runs in a worker of its own, so no bake or search holds up the page.

export type Request = { module: WebAssembly.Module } | { id: number; method: string; args: unknown[] };

export type Reply = { id: number; milliseconds: number } & ({ value: unknown } | { error: string } | { fault: string });

/** A simulation as the page sees it. */
export type Remote<T> = {
    [Method in keyof T]: T[Method] extends (...args: infer Args) => infer Result
        ? (...args: Args) => Promise<Awaited<Result>>
        : never;
};
