import type { Entry } from '../scenes/catalogue';
import type { Address } from './address';
import { codeBlock, copyButton } from './code';
import { element } from './dom';
import { refuseDrops } from './files';
import { Notice } from './notice';
import { Scene } from './scene';

/** A fault that comes this soon after a restart is taken to be the same one. */
const RELAPSE_MILLISECONDS = 10_000;

/** Shows a scene. After a fault it starts again: first as it was, then from its defaults, and then no more. */
export function showScene(main: HTMLElement, entry: Entry, address: Address, signal: AbortSignal): void {
    const notice = new Notice();
    if (!entry.takesFiles) refuseDrops(notice, signal);

    function start(query: URLSearchParams, relapses: number, restartedAt: number): void {
        const life = new AbortController();
        signal.addEventListener('abort', () => life.abort());
        const scene = new Scene({ scene: address.scene, query }, notice, life.signal, (fault) => {
            scene.saveAddress();
            life.abort();
            const count = performance.now() - restartedAt < RELAPSE_MILLISECONDS ? relapses + 1 : 0;
            const outcome = ['was restarted', 'was restarted with its first settings'][count];
            notice.show(`The library had a fault, so the scene ${outcome ?? 'was stopped'}. The cause: ${fault}`);
            if (outcome) start(count === 0 ? scene.query() : new URLSearchParams(), count, performance.now());
        });
        scene.saveAddress();
        main.replaceChildren(layOut(entry, scene));
        void scene.attempt(async () => (await entry.load()).start(scene));
    }

    start(address.query, 0, -Infinity);
}

function layOut({ title, instruction, csharp }: Entry, scene: Scene): HTMLElement {
    const link = () => {
        scene.saveAddress();
        return location.href;
    };
    const heading = element(
        'div',
        { className: 'heading' },
        element('h1', {}, title),
        element('p', {}, instruction),
        copyButton('Copy link', link),
    );
    return element(
        'div',
        { className: 'scene' },
        heading,
        element('div', { className: 'view' }, scene.stage, scene.notice.holder),
        element('div', { className: 'results' }, scene.meter.list, scene.readouts.list),
        element('aside', { className: 'panel' }, scene.panel, codeBlock(csharp)),
    );
}
