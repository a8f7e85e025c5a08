import { refusal } from '../file-checks';
import { element } from './dom';
import type { Notice } from './notice';

export interface FileKind {
    /** The button's label. */
    readonly label: string;
    /** What is taken, and up to what size. */
    readonly hint: string;
}

/** A button that picks files. Files that are dropped anywhere on the page go the same way. */
export function fileInput(kind: FileKind, signal: AbortSignal, open: (files: File[]) => void): HTMLElement {
    // There is no `accept`, as phones grey out the extensions that they do not know.
    const input = element('input', { type: 'file', multiple: true });
    const take = (files: FileList | null | undefined) => {
        if (files?.length) open([...files]);
    };
    input.onchange = () => {
        take(input.files);
        input.value = '';
    };
    const zone = element(
        'label',
        { className: 'file' },
        input,
        element('strong', {}, kind.label),
        element('span', {}, kind.hint),
    );
    const highlight = (isOver: boolean) => document.body.classList.toggle('dropping', isOver);
    const drop = (event: DragEvent) => {
        highlight(false);
        take(event.dataTransfer?.files);
    };
    addEventListener('dragover', () => highlight(true), { signal });
    addEventListener('dragleave', () => highlight(false), { signal });
    addEventListener('drop', drop, { signal });
    return zone;
}

/** For a page that takes no files: says which do. */
export function refuseDrops(notice: Notice, signal: AbortSignal): void {
    const drop = ({ dataTransfer }: DragEvent) => {
        const file = dataTransfer?.files[0];
        if (file) notice.show(refusal(file.name, 'levels open in Navigation, and maps in Grids').message);
    };
    addEventListener('drop', drop, { signal });
}
