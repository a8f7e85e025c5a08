import { button, element } from './dom';

/** One message at a time, which stays until it is dismissed or out of date. */
export class Notice {
    readonly holder = element('div', { className: 'notice', role: 'alert' });

    show(message: string): void {
        if (this.holder.firstChild?.textContent === message) return;
        this.holder.replaceChildren(
            element('p', {}, message),
            button('Dismiss', () => this.clear()),
        );
    }

    /** Keeps what is being said already. */
    add(message: string): void {
        this.show(`${this.holder.firstChild?.textContent ?? ''} ${message}`.trim());
    }

    /** Takes a message away, unless another has replaced it. */
    withdraw(message: string): void {
        if (this.holder.firstChild?.textContent === message) this.clear();
    }

    clear(): void {
        this.holder.replaceChildren();
    }
}
