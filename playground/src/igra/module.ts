// This thread's instance of the library.

import { Fault, messageOf } from '../errors';

export type Argument = number | bigint;

let exports: WebAssembly.Exports = {};
let view: DataView = new DataView(new ArrayBuffer(0));
let panic: string | undefined;
let milliseconds = 0;

export async function instantiate(module: WebAssembly.Module): Promise<void> {
    const host = {
        on_panic(address: number, length: number) {
            panic = textAt(address >>> 0, length);
        },
    };
    ({ exports } = await WebAssembly.instantiate(module, { host }));
    invoke('report_panics', []);
}

/** Take it anew after any call, since the memory moves as it grows. */
export function memory(): DataView {
    const { buffer } = exports.memory as WebAssembly.Memory;
    if (view.buffer !== buffer) view = new DataView(buffer);
    return view;
}

export const textAt = (address: number, length: number): string =>
    new TextDecoder().decode(new Uint8Array(memory().buffer, address, length));

export function invoke(name: string, args: readonly Argument[]): Argument {
    const exported = exports[name] as (...args: readonly Argument[]) => Argument;
    try {
        return exported(...args);
    } catch (trap) {
        throw new Fault(`${name}: ${panic ?? messageOf(trap)}`);
    }
}

/** Like `invoke`, and counted as the library's own time. */
export function invokeTimed(name: string, args: readonly Argument[]): Argument {
    const start = performance.now();
    const result = invoke(name, args);
    milliseconds += performance.now() - start;
    return result;
}

/** The time inside the library so far, without the copying on either side. */
export const millisecondsSpent = (): number => milliseconds;
