// How values lie in the module's memory, by C's rules of size and alignment.

import { range } from '../arrays';

declare const kind: unique symbol;

/** Each kind of handle is a type of its own. */
export type Handle<Kind> = bigint & { readonly [kind]: Kind };

/** A value to pass in. The fields that it leaves out take the library's defaults. */
export type Init<T> = T extends number | bigint | number[] ? T : { readonly [Field in keyof T]?: Init<T[Field]> };

export interface Layout<T> {
    readonly size: number;
    readonly alignment: number;
    /** The export that writes its defaults, unless those are zeros. */
    readonly initialiser?: string | undefined;
    read(memory: DataView, address: number): T;
    write(memory: DataView, address: number, value: Init<T>): void;
}

function numeric(size: number, type: 'Uint8' | 'Uint32' | 'Int32' | 'Float32'): Layout<number> {
    const [get, set] = [`get${type}`, `set${type}`] as const;
    return {
        size,
        alignment: size,
        read: (memory, address) => memory[get](address, true),
        write: (memory, address, value) => memory[set](address, value, true),
    };
}

export const u8 = numeric(1, 'Uint8');
export const u32 = numeric(4, 'Uint32');
export const i32 = numeric(4, 'Int32');
export const f32 = numeric(4, 'Float32');

export const u64: Layout<bigint> = {
    size: 8,
    alignment: 8,
    read: (memory, address) => memory.getBigUint64(address, true),
    write: (memory, address, value) => memory.setBigUint64(address, value, true),
};

export const handle = <T extends bigint>(): Layout<T> => u64 as unknown as Layout<T>;

export function array(element: Layout<number>, length: number): Layout<number[]> {
    return {
        size: element.size * length,
        alignment: element.alignment,
        read: (memory, address) => range(length).map((index) => element.read(memory, address + index * element.size)),
        write(memory, address, values) {
            if (values.length > length) throw new RangeError(`${values.length} values do not fit in ${length}.`);
            values.forEach((value, index) => element.write(memory, address + index * element.size, value));
        },
    };
}

const alignUp = (offset: number, alignment: number): number => Math.ceil(offset / alignment) * alignment;

export function struct<T>(layouts: { [Field in keyof T]: Layout<T[Field]> }, initialiser?: string): Layout<T> {
    let end = 0;
    const fields = Object.entries(layouts as Record<string, Layout<unknown>>).map(([name, layout]) => {
        const offset = alignUp(end, layout.alignment);
        end = offset + layout.size;
        return { name, layout, offset };
    });
    const alignment = Math.max(...fields.map(({ layout }) => layout.alignment));
    return {
        size: alignUp(end, alignment),
        alignment,
        initialiser,
        read(memory, address) {
            const value: Record<string, unknown> = {};
            for (const { name, layout, offset } of fields) value[name] = layout.read(memory, address + offset);
            return value as T;
        },
        write(memory, address, value) {
            for (const { name, layout, offset } of fields) {
                const field = (value as Record<string, object | undefined>)[name];
                if (field !== undefined) layout.write(memory, address + offset, field);
            }
        },
    };
}
