import { Controls, group, row } from '../../shell/controls';
import { button, element } from '../../shell/dom';
import { fileInput } from '../../shell/files';
import type { Scene } from '../../shell/scene';
import type { Settings } from '../../shell/settings';
import { MOST_MEGABYTES, MOST_TRIANGLES } from './level-files';
import { count } from '../../shell/format';
import type { schema } from './settings';

export type Actions = Record<'addCrate' | 'removeCrate' | 'sendCrowd' | 'clearCrowd' | 'download', () => void> & {
    open: (files: File[]) => void;
};

const FILES = {
    label: 'Open or drop a level',
    hint: `OBJ, glTF or GLB, up to ${MOST_MEGABYTES} MB and ${count(MOST_TRIANGLES)} triangles`,
};

export function fillPanel(scene: Scene, settings: Settings<typeof schema>, actions: Actions): void {
    const controls = new Controls(settings);
    const fileOptions = element(
        'details',
        {},
        element('summary', {}, 'File options'),
        controls.choice('up'),
        controls.choice('unit'),
        controls.slider('cut'),
    );
    scene.panel.append(
        group(
            'Level',
            controls.choice('level', { offers: (level, { file }) => level !== 'file' || file !== '' }),
            controls.when(({ level }) => level === 'dungeon' || level === 'caves', controls.seed('seed')),
            fileInput(FILES, scene.signal, actions.open),
            fileOptions,
        ),
        group('Walker', ...(['radius', 'height', 'step', 'slope', 'drop'] as const).map((key) => controls.slider(key))),
        group(
            'Play',
            controls.slider('agents'),
            row(button('Send a crowd', actions.sendCrowd, 'button primary'), button('Clear', actions.clearCrowd)),
            row(button('Add a crate', actions.addCrate), button('Remove one', actions.removeCrate)),
            button('Download the save', actions.download),
        ),
    );
}
