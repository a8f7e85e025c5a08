import { element } from './dom';
import { count } from './format';

export class Progress {
    private readonly bar = element('progress', { ariaLabel: 'Progress' });
    private readonly caption = element('span');
    private readonly holder = element('div', { className: 'progress', hidden: true }, this.caption, this.bar);

    constructor(stage: HTMLElement) {
        stage.append(this.holder);
    }

    /** Without `steps`, the bar only shows that work goes on. */
    show(work: string, steps?: { done: number; total: number }): void {
        this.caption.textContent = steps ? `${work} ${count(steps.done)} of ${count(steps.total)}` : work;
        if (steps) this.bar.value = steps.done / steps.total;
        else this.bar.removeAttribute('value');
        this.holder.hidden = false;
    }

    hide(): void {
        this.holder.hidden = true;
    }
}
