import { range } from '../arrays';
import type { Init, Layout } from './layout';
import { invoke, memory } from './module';

/** An array in the module's memory, which calls use without a copy. It starts as zeros. */
export class NativeArray<T> {
    readonly address: number;
    private readonly size: number;

    constructor(
        private readonly layout: Layout<T>,
        readonly length: number,
    ) {
        this.size = layout.size * length;
        this.address = this.size < 2 ** 31 ? Number(invoke('allocate', [this.size])) >>> 0 : 0;
        if (this.address === 0) throw new Error(`The browser has no memory for ${this.size} more bytes.`);
    }

    get(index: number): T {
        return this.layout.read(memory(), this.addressOf(index));
    }

    set(index: number, value: Init<T>): void {
        const { initialiser, size } = this.layout;
        // Only the initialisers of options take the size, and WebAssembly drops a spare argument.
        if (initialiser) invoke(initialiser, [this.addressOf(index), size]);
        this.layout.write(memory(), this.addressOf(index), value);
    }

    /** A view that is good until the next call. */
    bytes(): Uint8Array {
        return new Uint8Array(memory().buffer, this.address, this.size);
    }

    toBytes(length = this.length): Uint8Array<ArrayBuffer> {
        return this.bytes().slice(0, length * this.layout.size);
    }

    toFloats(): Float32Array {
        return new Float32Array(this.toBytes().buffer);
    }

    toArray(length = this.length): T[] {
        return range(length).map((index) => this.get(index));
    }

    free(): void {
        invoke('deallocate', [this.address, this.size]);
    }

    private addressOf(index: number): number {
        if (!(index >= 0 && index < this.length)) throw new RangeError(`${index} is not below ${this.length}.`);
        return this.address + index * this.layout.size;
    }
}
