import { button, element } from './dom';

const TOKENS =
    /(?<comment>\/\/.*)|(?<keyword>\b(?:using|const|var|new|int|float|byte|bool|for|foreach|in|if|do|while|true|false)\b)|(?<number>\b\d[\d.]*f?)|(?<call>\b[A-Z]\w*(?=[(<]))|\w+|./g;

function coloured(line: string): HTMLElement {
    const tokens = Array.from(line.matchAll(TOKENS), ({ 0: token, groups = {} }) => {
        const kind = Object.keys(groups).find((name) => groups[name]);
        return kind ? element('span', { className: kind }, token) : token;
    });
    return element('span', { className: 'line' }, ...tokens, '\n');
}

export function codeBlock(source: string): HTMLElement {
    const code = element('code', {}, ...source.trimEnd().split('\n').map(coloured));
    return element(
        'details',
        { className: 'code', open: true },
        element('summary', {}, 'The same in C#'),
        copyButton('Copy', () => source),
        element('pre', {}, code),
    );
}

export function copyButton(label: string, text: () => string): HTMLElement {
    async function copy() {
        try {
            await navigator.clipboard.writeText(text());
            made.textContent = 'Copied';
        } catch {
            made.textContent = 'The browser refused';
        }
        setTimeout(() => (made.textContent = label), 1500);
    }
    const made = button(label, () => void copy(), 'button small');
    return made;
}
