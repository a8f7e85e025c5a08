import { askFor, mainFile, refusal } from '../../file-checks';
import type { Cell, Vec3 } from '../../igra';
import { FOUND } from '../../igra/constants.g';
import { Controls, group } from '../../shell/controls';
import { button } from '../../shell/dom';
import { fileInput } from '../../shell/files';
import { count } from '../../shell/format';
import type { Scene } from '../../shell/scene';
import { Handle, type Point } from '../../stage/handle';
import { palette } from '../../stage/palette';
import { toCell } from '../../vectors';
import { describePath } from '../outcomes';
import { brushPoints, onStroke } from './brush';
import { MOST_MEGABYTES } from './moving-ai';
import { MOST_SIDE, schema, TERRAIN, UNTOUCHED } from './settings';
import type { Grids, Picture } from './simulation';
import { GridView } from './view';
import GridWorker from './worker?worker';

const FILES = {
    label: 'Open or drop a map',
    hint: `Moving AI, up to ${MOST_MEGABYTES} MB and ${count(MOST_SIDE)} cells a side`,
};

export async function start(scene: Scene): Promise<void> {
    const settings = scene.settings(schema);
    const simulation = await scene.connect<Grids>(GridWorker);
    let shown: Picture | undefined;
    /** The case of a link whose file has yet to be dropped. */
    let awaited = settings.values.map === 'file' ? settings.values : undefined;
    if (awaited) {
        scene.notice.add(askFor(awaited.file));
        settings.substitute({ map: 'caves', file: '', ...UNTOUCHED });
    } else settings.set({ file: '' });

    const view = new GridView(scene.stage, scene.signal, (picture) => {
        startHandle.place(view.toStage(picture.start.centre));
        goalHandle.place(view.toStage(picture.goal.centre));
        brushHandle.place(view.toStage(picture.cursor.centre));
    });

    const update = scene.task(async () => {
        const { values } = settings;
        shown = await simulation.update(values);
        view.show(shown);
        scene.readouts.show({
            File: values.map === 'file' ? values.file : undefined,
            Size: `${shown.width} × ${shown.height}`,
            'Path cost': describePath(shown.path),
            Arrows: values.flow ? count(shown.flow.filter(({ outcome }) => outcome === FOUND).length) : undefined,
            'Cells in sight': values.sight > 0 ? count(shown.seenCells) : undefined,
        });
    });
    settings.watch('all', update);

    function cellHandle(key: 'start' | 'goal' | 'cursor', label: string, glyph: string, color: string): Handle {
        let latest: Point;
        const moveTo = ({ x, y }: Cell) => settings.set({ [key]: [x, y] });
        const drag = scene.task(async () => {
            const cell = await simulation.cellAt(settings.values, view.toWorld(latest));
            if (cell) moveTo(cell);
        });
        const dragged = (point: Point) => {
            latest = point;
            drag();
        };
        const nudged = (by: Point) => {
            if (!shown) return;
            const { x, y } = settings.values[key].length > 0 ? toCell(settings.values[key]) : shown[key].cell;
            const within = (value: number, side: number) => Math.max(0, Math.min(value, side - 1));
            moveTo({ x: within(x + by.x, shown.width), y: within(y + by.y, shown.height) });
        };
        return new Handle(scene.stage, { label, glyph, color, dragged, nudged });
    }
    const startHandle = cellHandle('start', 'Start', 'A', palette.white);
    const goalHandle = cellHandle('goal', 'Goal', 'B', palette.amber);
    const brushHandle = cellHandle('cursor', 'Brush, which Enter paints with', '', palette.teal);

    let wet: Vec3[][] = [];
    const paint = scene.task(async () => {
        const points = wet.flat();
        wet = [];
        settings.set({ paint: await simulation.stroke(settings.values, points, TERRAIN[settings.values.brush]) });
    });
    const stroke = (from: Vec3, to: Vec3) => {
        wet.push(brushPoints(from, to, settings.values.size));
        paint();
    };
    onStroke(view, stroke);
    brushHandle.button.classList.add('keyboard-only');
    brushHandle.button.onclick = () =>
        void scene.attempt(async () => {
            const centre = await simulation.cursorCentre(settings.values);
            stroke(centre, centre);
        });

    async function open(files: readonly File[]) {
        const file = mainFile(files, ({ name }) => /\.map$/i.test(name));
        const isSameSize = await simulation
            .open(file)
            .catch((cause: unknown) => Promise.reject(refusal(file.name, cause)));
        scene.notice.clear();
        const { values } = settings;
        const isRevision = isSameSize && values.map === 'file' && values.file === file.name;
        const { start, goal, paint } = awaited?.file === file.name ? awaited : isRevision ? values : UNTOUCHED;
        settings.set({ map: 'file', file: file.name, start, goal, paint, cursor: [] });
        if (awaited?.file === file.name) awaited = undefined;
        update();
    }

    const controls = new Controls(settings);
    scene.panel.append(
        group(
            'Brush',
            controls.choice('brush'),
            controls.slider('size'),
            button('Clear the paint', () => settings.set({ paint: [] })),
        ),
        group(
            'Show',
            controls.choice('cells'),
            controls.toggle('smooth'),
            controls.toggle('flow'),
            controls.slider('sight'),
        ),
        group(
            'Map',
            controls.choice('map', { resets: UNTOUCHED, offers: (map, { file }) => map !== 'file' || file !== '' }),
            controls.when(({ map }) => map === 'caves', controls.seed('seed')),
            fileInput(FILES, scene.signal, (files) => void scene.attempt(() => open(files))),
        ),
    );
    update();
}
