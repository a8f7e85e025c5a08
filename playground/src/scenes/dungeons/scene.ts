import { Controls, group } from '../../shell/controls';
import { element } from '../../shell/dom';
import { count } from '../../shell/format';
import type { Scene } from '../../shell/scene';
import { Viewport } from '../../stage/viewport';
import { schema, type Recipe } from './settings';
import type { dungeons } from './simulation';
import { DungeonView } from './view';
import DungeonWorker from './worker?worker';

const CAPTIONS = {
    quadtree: 'The area is split until each leaf suits one room.',
    rooms: 'Each leaf gets a room.',
    graph: 'A spanning tree joins the rooms. The loops are violet.',
    tiles: 'The level as tiles, with all of its floor connected.',
    walls: 'Merged colliders, spawn points, and the way from the entrance to the exit.',
};

/** Only dungeons have the stages before the tiles. */
const hasStage = (stage: string, { kind }: Recipe) => kind === 'dungeon' || stage === 'tiles' || stage === 'walls';

const stageOf = (recipe: Recipe) => (hasStage(recipe.stage, recipe) ? recipe.stage : 'tiles');

export async function start(scene: Scene): Promise<void> {
    const settings = scene.settings(schema);
    const simulation = await scene.connect<typeof dungeons>(DungeonWorker);
    const view = new DungeonView(new Viewport(scene.stage, scene.signal));
    const controls = new Controls(settings);
    const caption = element('p', { className: 'hint' });

    const generate = scene.task(async () => {
        const { values } = settings;
        const isDungeon = values.kind === 'dungeon';
        const level = await simulation.generate(values);
        view.showLevel(level);
        view.showStage(stageOf(values));
        caption.textContent = CAPTIONS[stageOf(values)];
        scene.readouts.show({
            Rooms: isDungeon ? count(level.rooms.length) : undefined,
            Corridors: isDungeon ? count(level.links.length) : undefined,
            'Floor cells': count(level.floorCells),
            Colliders: count(level.walls.length),
            'Steps to the exit': count(level.steps),
        });
    });
    settings.watch('all', () => {
        scene.notice.clear();
        generate();
    });

    const sliders = (kinds: Recipe['kind'][], ...keys: Parameters<typeof controls.slider>[0][]) =>
        controls.when(({ kind }) => kinds.includes(kind), ...keys.map((key) => controls.slider(key)));
    scene.panel.append(
        group('Stage', controls.choice('stage', { offers: hasStage }), caption),
        group(
            'Level',
            controls.choice('kind', { resets: { stage: 'walls' } }),
            controls.seed('seed'),
            controls.slider('width'),
            controls.slider('height'),
        ),
        group(
            'Options',
            sliders(['dungeon'], 'smallest', 'largest', 'loops'),
            sliders(['caves'], 'fill', 'smoothing'),
            sliders(['dungeon', 'caves'], 'corridor'),
            sliders(['winding', 'unbiased'], 'braid'),
        ),
    );
    generate();
}
