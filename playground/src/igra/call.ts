// What the generated functions share: memory that lasts for one call, and statuses as exceptions.

import { Fault } from '../errors';
import { BUFFER_TOO_SMALL, INTERNAL_ERROR, OK } from './constants.g';
import { u32, u8, type Init, type Layout } from './layout';
import { invoke, invokeTimed, textAt, type Argument } from './module';
import { NativeArray } from './native-array';

/** A typed array holds the elements' bytes as they lie in memory. */
export type Items<T> = readonly Init<T>[] | NativeArray<T> | Float32Array | Uint32Array | Uint8Array;

class Pointer {
    constructor(
        readonly address: number,
        readonly length: number,
    ) {}

    atLeast(length: number, name: string): this {
        if (this.length < length) throw new RangeError(`${name} has ${this.length} elements, and needs ${length}.`);
        return this;
    }
}

const NULL = new Pointer(0, 0);
const MESSAGE_BYTES = 512;

/** How long each export's list was last time, so that its work is seldom done twice. */
const lastLengths = new Map<string, number>();

class Call {
    private readonly blocks: NativeArray<unknown>[] = [];

    readonly invoke = invokeTimed;

    output<T>(layout: Layout<T>, length: number): NativeArray<T> {
        const block = new NativeArray(layout, length);
        this.blocks.push(block);
        return block;
    }

    value<T>(layout: Layout<T>, value: Init<T> | null): Pointer {
        return value === null ? NULL : this.items(layout, [value]);
    }

    items<T>(layout: Layout<T>, items: Items<T> | null): Pointer {
        if (items === null) return NULL;
        const block = items instanceof NativeArray ? items : this.copy(layout, items);
        return new Pointer(block.address, block.length);
    }

    check(name: string, args: readonly Argument[]): void {
        this.expectOk(invokeTimed(name, args));
    }

    /** Fetches a result of unknown size. */
    list<T>(
        name: string,
        layout: Layout<T>,
        args: (buffer: NativeArray<T>, capacity: number, needed: NativeArray<number>) => Argument[],
    ) {
        const needed = this.output(u32, 1);
        const fetch = (capacity: number) => {
            const buffer = this.output(layout, capacity);
            return { buffer, status: invokeTimed(name, args(buffer, capacity, needed)) };
        };
        const first = fetch(Math.ceil(1.5 * (lastLengths.get(name) ?? 0)) + 1024);
        const { buffer, status } = first.status === BUFFER_TOO_SMALL ? fetch(needed.get(0)) : first;
        this.expectOk(status);
        const length = needed.get(0);
        lastLengths.set(name, length);
        return { toArray: () => buffer.toArray(length), toBytes: () => buffer.toBytes(length) };
    }

    free(): void {
        for (const block of this.blocks) block.free();
    }

    private copy<T>(layout: Layout<T>, items: Exclude<Items<T>, NativeArray<T>>): NativeArray<T> {
        if (ArrayBuffer.isView(items)) {
            const block = this.output(layout, Math.floor(items.byteLength / layout.size));
            block.bytes().set(new Uint8Array(items.buffer, items.byteOffset, items.byteLength));
            return block;
        }
        const block = this.output(layout, items.length);
        items.forEach((item, index) => block.set(index, item));
        return block;
    }

    private expectOk(status: Argument): void {
        if (status === OK) return;
        const { address } = this.output(u8, MESSAGE_BYTES + 1);
        const length = Number(invoke('igra_last_error', [address, MESSAGE_BYTES + 1]));
        const message = textAt(address, Math.min(length, MESSAGE_BYTES));
        throw status === INTERNAL_ERROR ? new Fault(message) : new Error(message);
    }
}

export function withCall<T>(body: (call: Call) => T): T {
    const call = new Call();
    try {
        return body(call);
    } finally {
        call.free();
    }
}
