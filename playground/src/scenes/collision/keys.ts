import type { Vec3 } from '../../igra';
import { vec3 } from '../../vectors';

const WALKING = ['KeyW', 'KeyA', 'KeyS', 'KeyD'];

/** The keys that walk and jump, by their places on the keyboard. */
export class Keys {
    private readonly held = new Set<string>();

    constructor(signal: AbortSignal, jump: () => void) {
        const press = (event: KeyboardEvent) => {
            if (event.ctrlKey || event.metaKey || event.altKey) return;
            if (WALKING.includes(event.code)) this.held.add(event.code);
            // On a button or a switch, Space has a job already.
            const isFree =
                event.target instanceof Element && !event.target.matches('.button, summary, [type=checkbox]');
            if (event.code === 'Space' && isFree) {
                event.preventDefault();
                jump();
            }
        };
        addEventListener('keydown', press, { signal });
        addEventListener('keyup', ({ code }) => this.held.delete(code), { signal });
        addEventListener('blur', () => this.held.clear(), { signal });
    }

    get isWalking(): boolean {
        return this.held.size > 0;
    }

    /** The way to walk, as seen by a camera that has turned by some angle. */
    heading(azimuth: number): Vec3 {
        const axis = (plus: string, minus: string) => Number(this.held.has(plus)) - Number(this.held.has(minus));
        const [right, back] = [axis('KeyD', 'KeyA'), axis('KeyS', 'KeyW')];
        const [sin, cos, length] = [Math.sin(azimuth), Math.cos(azimuth), Math.hypot(right, back) || 1];
        return vec3((right * cos + back * sin) / length, 0, (back * cos - right * sin) / length);
    }
}
