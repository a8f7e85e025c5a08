import { element } from '../shell/dom';

/** In CSS pixels, from the stage's top left corner. */
export interface Point {
    readonly x: number;
    readonly y: number;
}

export function pointIn(stage: Element, event: MouseEvent): Point {
    const { left, top } = stage.getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
}

export const ARROWS: Readonly<Record<string, Point>> = {
    ArrowLeft: { x: -1, y: 0 },
    ArrowRight: { x: 1, y: 0 },
    ArrowUp: { x: 0, y: -1 },
    ArrowDown: { x: 0, y: 1 },
};

export interface HandleOptions {
    readonly label: string;
    readonly glyph: string;
    readonly color: string;
    /** It has been dragged to a point. The scene decides where it ends up. */
    readonly dragged: (to: Point) => void;
    /** An arrow key was pressed. Without this, the key drags it a little way. */
    readonly nudged?: (direction: Point) => void;
    /** For one that only the keys move, since the pointer has another job where it is. */
    readonly ignoresPointer?: boolean;
}

const NUDGE_PIXELS = 14;

/** A marker on the stage. It is a real button, so that mouse, touch and keyboard can all move it. */
export class Handle {
    readonly button: HTMLButtonElement;
    private point: Point = { x: 0, y: 0 };

    constructor(stage: HTMLElement, { label, glyph, color, dragged, nudged, ignoresPointer }: HandleOptions) {
        const title = `${label}: drag it, or use the arrow keys`;
        const button = element('button', { className: 'handle', ariaLabel: label, title, hidden: true }, glyph);
        button.style.setProperty('--color', color);
        if (ignoresPointer) button.style.pointerEvents = 'none';
        button.onpointerdown = ({ pointerId }) => button.setPointerCapture(pointerId);
        button.onpointermove = (event) => {
            if (button.hasPointerCapture(event.pointerId)) dragged(pointIn(stage, event));
        };
        button.onkeydown = (event) => {
            const arrow = ARROWS[event.key];
            if (!arrow) return;
            event.preventDefault();
            if (nudged) nudged(arrow);
            else dragged({ x: this.point.x + arrow.x * NUDGE_PIXELS, y: this.point.y + arrow.y * NUDGE_PIXELS });
        };
        stage.append(button);
        this.button = button;
    }

    /** `undefined` hides it. */
    place(point: Point | undefined): void {
        this.button.hidden = !point;
        if (!point) return;
        this.point = point;
        this.button.style.translate = `${point.x}px ${point.y}px`;
    }
}
