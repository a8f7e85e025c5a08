import { element } from './dom';

/** A table of results. A row appears when it first has a value. */
export class Readouts {
    readonly list = element('dl', { className: 'readouts' });
    private readonly cells = new Map<string, HTMLElement>();

    /** `undefined` hides a row. */
    show(values: Record<string, string | undefined>): void {
        for (const [label, value] of Object.entries(values)) {
            const cell = this.cells.get(label) ?? this.add(label);
            if (cell.textContent !== (value ?? '')) cell.textContent = value ?? '';
        }
    }

    private add(label: string): HTMLElement {
        const cell = element('dd');
        this.list.append(element('div', {}, element('dt', {}, label), cell));
        this.cells.set(label, cell);
        return cell;
    }
}
