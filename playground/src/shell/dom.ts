type Tags = HTMLElementTagNameMap;
type Properties<Element> = Partial<Omit<Element, 'style' | 'children' | 'innerHTML' | 'outerHTML'>>;

/** Makes an element. Strings become text, never markup. */
export function element<Tag extends keyof Tags>(
    tag: Tag,
    properties: Properties<Tags[Tag]> = {},
    ...children: (Node | string)[]
): Tags[Tag] {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
}

export const button = (label: string, onclick: () => void, className = 'button'): HTMLButtonElement =>
    element('button', { type: 'button', className, onclick }, label);

export function download(name: string, bytes: Uint8Array<ArrayBuffer>): void {
    const href = URL.createObjectURL(new Blob([bytes]));
    element('a', { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Calls back now, and whenever the element's size changes. */
export function onResize(watched: Element, signal: AbortSignal, resized: () => void): void {
    const observer = new ResizeObserver(resized);
    observer.observe(watched);
    signal.addEventListener('abort', () => observer.disconnect());
    resized();
}
