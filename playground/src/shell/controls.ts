// Inputs that show a setting and change it.

import { button, element } from './dom';
import type { ChoiceField, Field, NumberField, Range, Schema, Values } from './fields';
import { count } from './format';
import type { Settings } from './settings';

type KeyOf<S, Kind> = { [Key in keyof S]: S[Key] extends Kind ? Key : never }[keyof S] & string;

/** A labelled slider with its value beside it. */
export function slider(label: string, { min, max, step }: Range, moved: (value: number) => void) {
    const input = element('input', { type: 'range', ariaLabel: label, min: `${min}`, max: `${max}`, step: `${step}` });
    const caption = element('span', { className: 'value' });
    input.oninput = () => moved(input.valueAsNumber);
    return {
        input,
        row: element('label', { className: 'slider' }, element('span', {}, label), caption, input),
        show(value: number, text: string) {
            input.valueAsNumber = value;
            input.ariaValueText = caption.textContent = text;
            input.style.setProperty(
                '--filled',
                `${(100 * (value - Number(input.min))) / (Number(input.max) - Number(input.min)) || 0}%`,
            );
        },
    };
}

export const row = (...children: Node[]): HTMLElement => element('div', { className: 'row' }, ...children);

export const group = (title: string, ...children: Node[]): HTMLElement =>
    element('section', { className: 'group' }, element('h2', {}, title), ...children);

interface ChoiceOptions<S extends Schema> {
    /** Settings that a new choice changes too. */
    readonly resets?: Partial<Values<S>>;
    readonly offers?: (option: string, values: Values<S>) => boolean;
}

export class Controls<S extends Schema> {
    constructor(private readonly settings: Settings<S>) {}

    slider(key: KeyOf<S, NumberField>): HTMLElement {
        const field = this.settings.schema[key] as NumberField;
        const control = slider(field.label, field, (value) => this.set(key, value));
        this.follow(key, (value) => control.show(Number(value), count(Number(value)) + (field.unit ?? '')));
        return control.row;
    }

    seed(key: KeyOf<S, NumberField>): HTMLElement {
        const field = this.settings.schema[key] as NumberField;
        const input = element('input', { type: 'text', inputMode: 'numeric', ariaLabel: field.label });
        input.onchange = () => {
            const value = field.parse(input.value);
            input.setCustomValidity(value === undefined ? `A seed is ${field.expected}.` : '');
            if (input.reportValidity()) this.set(key, value);
        };
        this.follow(key, (value) => {
            input.value = String(value);
            input.setCustomValidity('');
        });
        const shuffle = button('New seed', () => this.set(key, Math.floor(Math.random() * 1e6)));
        return element('div', { className: 'seed' }, element('span', {}, field.label), input, shuffle);
    }

    choice(key: KeyOf<S, { names: object }>, { resets, offers }: ChoiceOptions<S> = {}): HTMLElement {
        const field = this.settings.schema[key] as ChoiceField<string>;
        const options = Object.entries(field.names).map(([value, name]) => {
            const input = element('input', { type: 'radio', name: key });
            input.onchange = () => this.set(key, value, resets);
            this.follow(key, (chosen) => (input.checked = chosen === value));
            return this.showWhile(
                element('label', {}, input, element('span', {}, name)),
                (values) => offers?.(value, values) ?? true,
            );
        });
        return element('div', { className: 'choice', role: 'radiogroup', ariaLabel: field.label }, ...options);
    }

    toggle(key: KeyOf<S, Field<boolean>>): HTMLElement {
        const input = element('input', { type: 'checkbox', role: 'switch' });
        input.onchange = () => this.set(key, input.checked);
        this.follow(key, (value) => (input.checked = value === true));
        return element('label', { className: 'toggle' }, (this.settings.schema[key] as Field<boolean>).label, input);
    }

    /** Hides controls while they would have no effect. */
    when(applies: (values: Values<S>) => boolean, ...children: Node[]): HTMLElement {
        return this.showWhile(element('div', { className: 'conditional' }, ...children), applies);
    }

    private showWhile(holder: HTMLElement, applies: (values: Values<S>) => boolean): HTMLElement {
        const update = () => (holder.hidden = !applies(this.settings.values));
        this.settings.watch('all', update);
        update();
        return holder;
    }

    private set(key: keyof S, value: unknown, also: Partial<Values<S>> = {}): void {
        this.settings.set({ ...also, [key]: value });
    }

    private follow(key: keyof S, show: (value: unknown) => void): void {
        const update = () => show(this.settings.values[key]);
        this.settings.watch([key], update);
        update();
    }
}
