import { element } from './dom';
import { duration } from './format';

/** The mean over this long evens out the browser's coarse clock. */
const WINDOW_MILLISECONDS = 500;

/** Shows the time spent inside the library, without drawing or copying. */
export class Meter {
    private readonly figure = element('dd', {}, '…');
    private readonly caption = element('dt', {}, 'Igra');
    readonly list = element('dl', { className: 'meter' }, this.caption, this.figure);
    private spent = 0;
    private frames = 0;
    private windowEnd = -Infinity;
    private isCold = true;

    add(milliseconds: number): void {
        this.spent += milliseconds;
    }

    endFrame(): void {
        this.frames++;
        if (performance.now() < this.windowEnd) return;
        this.windowEnd = performance.now() + WINDOW_MILLISECONDS;
        this.show(this.spent / this.frames, 'Igra, each frame');
    }

    /** While frames run, a change counts towards them. The first one also pays for the browser's compiling. */
    endChange(): void {
        if (this.spent === 0 || performance.now() < this.windowEnd + WINDOW_MILLISECONDS) return;
        this.show(this.spent, this.isCold ? 'Igra, cold start' : 'Igra, last change');
    }

    private show(milliseconds: number, caption: string): void {
        this.figure.textContent = duration(milliseconds);
        this.caption.textContent = caption;
        this.spent = this.frames = 0;
        this.isCold = false;
    }
}
