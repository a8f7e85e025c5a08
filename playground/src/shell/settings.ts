import type { Schema, Values } from './fields';

/** A scene's state, as far as a link reproduces it. */
export class Settings<S extends Schema> {
    /** What was wrong with the address. Those settings keep their defaults. */
    readonly complaints: string[] = [];
    private current: Values<S>;
    private standIn: { shown: Partial<Values<S>>; linked: Values<S> } | undefined;
    private readonly watchers: { keys: readonly (keyof S)[]; changed: () => void }[] = [];

    constructor(
        readonly schema: S,
        query: URLSearchParams,
    ) {
        const entries = Object.entries(schema).map(([key, field]) => {
            const text = query.get(key);
            const value = text === null ? field.initial : field.parse(text);
            if (value === undefined)
                this.complaints.push(`The link's ${key} was ignored: it must be ${field.expected}.`);
            return [key, value ?? field.initial];
        });
        this.current = Object.fromEntries(entries) as Values<S>;
        const unknown = [...new Set(query.keys())].filter((key) => !Object.hasOwn(schema, key));
        if (unknown.length > 0) this.complaints.push(`This scene has no setting called “${unknown.join('” or “')}”.`);
    }

    get values(): Values<S> {
        return this.current;
    }

    set(changes: Partial<Values<S>>): void {
        const before = this.current;
        this.current = { ...before, ...changes };
        const differs = (key: keyof S) => String(before[key]) !== String(this.current[key]);
        for (const { changed } of this.watchers.filter(({ keys }) => keys.some(differs))) changed();
    }

    /** Shows other values for a case that lacks its file. While they are untouched, the address keeps the case. */
    substitute(shown: Partial<Values<S>>): void {
        this.standIn = { shown, linked: this.current };
        this.set(shown);
    }

    /** Calls back after each change to any of some settings. */
    watch(keys: readonly (keyof S)[] | 'all', changed: () => void): void {
        this.watchers.push({ keys: keys === 'all' ? Object.keys(this.schema) : keys, changed });
    }

    /** Defaults are left out. */
    toQuery(): URLSearchParams {
        const query = new URLSearchParams();
        const { shown = {}, linked = this.current } = this.standIn ?? {};
        const isUntouched = Object.entries(shown).every(([key, value]) => String(value) === String(this.current[key]));
        for (const [key, field] of Object.entries(this.schema)) {
            const text = field.format((isUntouched && key in shown ? linked : this.current)[key]);
            if (text !== field.format(field.initial)) query.set(key, text);
        }
        return query;
    }
}
