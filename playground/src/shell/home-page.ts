import { messageOf } from '../errors';
import { catalogue } from '../scenes/catalogue';
import { connect } from '../worker/connect';
import { element } from './dom';
import { refuseDrops } from './files';
import { hex } from './format';
import { Notice } from './notice';
import type { SelfTest } from './self-test.worker';
import SelfTestWorker from './self-test.worker?worker';

const INTRODUCTION =
    'Igra does a game’s heavy work in batches, for Unity, for C and C++ engines, and for .NET servers. ' +
    'This is the library itself, running in your browser. Bring your own level: no file leaves this page.';

export function showHome(main: HTMLElement, asked: string, signal: AbortSignal): void {
    const notice = new Notice();
    if (asked !== '') notice.show(`There is no scene called “${asked}”.`);
    refuseDrops(notice, signal);
    const cards = Object.entries(catalogue).map(([name, { title, summary, picture }]) =>
        element(
            'a',
            { className: 'card', href: `#${name}` },
            element('img', { src: picture, alt: '' }),
            element('h2', {}, title),
            element('p', {}, summary),
        ),
    );
    const pitch = element(
        'div',
        {},
        element('h1', {}, 'Paths, crowds and collision, with the same bits everywhere'),
        element('p', {}, INTRODUCTION),
    );
    const footer = element(
        'footer',
        {},
        'Igra is under the MIT licence. Third-party licences: ',
        element('a', { href: 'licences-library.md' }, 'the library'),
        ', ',
        element('a', { href: 'licences-site.md' }, 'this site'),
        '.',
    );
    const hero = element('section', { className: 'hero' }, pitch, selfTest(signal));
    main.replaceChildren(
        element(
            'div',
            { className: 'home' },
            notice.holder,
            hero,
            element('div', { className: 'cards' }, ...cards),
            footer,
        ),
    );
}

function selfTest(signal: AbortSignal): HTMLElement {
    const hash = element('output', { ariaLabel: 'Self-test hash' }, 'Running…');
    const verdict = element('p', {}, 'One scenario is running through every part of the library.');
    const fail = (cause: unknown) => {
        hash.textContent = 'Failed';
        verdict.textContent = messageOf(cause);
    };
    async function run() {
        const library = await connect<SelfTest>(SelfTestWorker, { signal, onFault: fail });
        hash.textContent = hex(await library.selfTest());
        verdict.textContent =
            'Worked out on this device just now. The native library of this version gives the same hash.';
    }
    run().catch(fail);
    return element('div', { className: 'self-test' }, element('h2', {}, 'Self-test'), hash, verdict);
}
