// The kinds of setting, and how each is spelled in the address.

import { at } from '../arrays';

export interface Field<T> {
    readonly label: string;
    readonly initial: T;
    /** What a valid value is like, for messages. */
    readonly expected: string;
    parse(text: string): T | undefined;
    format(value: T): string;
}

export interface Range {
    readonly min: number;
    readonly max: number;
    readonly step: number;
    readonly unit?: string;
}

export type NumberField = Field<number> & Range;
export type ChoiceField<T extends string> = Field<T> & { readonly names: Readonly<Record<T, string>> };

export type Schema = Record<string, Field<unknown>>;
export type Values<S extends Schema> = { readonly [Key in keyof S]: S[Key]['initial'] };

const toNumber = (text: string): number => (text.trim() === '' ? NaN : Number(text));

export function number(label: string, initial: number, range: Range): NumberField {
    const { min, max, step } = range;
    const isWhole = Number.isInteger(step);
    return {
        ...range,
        label,
        initial,
        expected: `a ${isWhole ? 'whole ' : ''}number from ${min} to ${max}`,
        parse(text) {
            const value = toNumber(text);
            return value >= min && value <= max && (!isWhole || Number.isInteger(value)) ? value : undefined;
        },
        format: String,
    };
}

export const seed = (initial: number): NumberField => number('Seed', initial, { min: 0, max: 2 ** 53 - 1, step: 1 });

export function choice<T extends string>(label: string, initial: NoInfer<T>, names: Record<T, string>): ChoiceField<T> {
    return {
        label,
        initial,
        names,
        expected: `one of ${Object.keys(names).join(', ')}`,
        parse: (text) => (Object.hasOwn(names, text) ? (text as T) : undefined),
        format: String,
    };
}

export function toggle(label: string, initial: boolean): Field<boolean> {
    return {
        label,
        initial,
        expected: 'on or off',
        parse: (text) => (text === 'on' || text === 'off' ? text === 'on' : undefined),
        format: (value) => (value ? 'on' : 'off'),
    };
}

export const text = (label: string): Field<string> => ({
    label,
    initial: '',
    expected: 'text',
    parse: String,
    format: String,
});

interface List {
    /** How many numbers make one item, such as a point. */
    readonly each: number;
    readonly least?: number;
    readonly most: number;
    /** Makes them whole numbers from 0, each below the limit for its place in an item. */
    readonly below?: readonly number[];
}

const LARGEST = 2 ** 32;

export function numbers(label: string, initial: readonly number[], list: List): Field<readonly number[]> {
    const { each, least = 0, most, below } = list;
    const isValid = (value: number, index: number) =>
        below ? Number.isInteger(value) && value >= 0 && value < at(below, index % each) : Math.abs(value) <= LARGEST;
    const item = below ? `(${below.map((limit) => `0 to ${limit - 1}`).join(', ')})` : '';
    const kind = `${below ? 'whole ' : ''}number${each > 1 ? 's' : ''} ${item}`.trim();
    return {
        label,
        initial,
        expected: `${most > 1 ? `up to ${most} runs of ` : ''}${each} ${kind}, joined by _`,
        parse(text) {
            const values = text === '' ? [] : text.split('_').map(toNumber);
            const items = values.length / each;
            return Number.isInteger(items) && items >= least && items <= most && values.every(isValid)
                ? values
                : undefined;
        },
        format: (values) => values.join('_'),
    };
}
