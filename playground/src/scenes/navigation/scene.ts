import { at, chunks, range } from '../../arrays';
import type { Vec3 } from '../../igra';
import { AGENT_ARRIVED } from '../../igra/constants.g';
import { download } from '../../shell/dom';
import { count } from '../../shell/format';
import type { Scene } from '../../shell/scene';
import type { Point } from '../../stage/handle';
import { palette } from '../../stage/palette';
import { Viewport } from '../../stage/viewport';
import { rounded, toVec3 } from '../../vectors';
import { describePath } from '../outcomes';
import { Baking } from './baking';
import { fillPanel } from './panel';
import { MOST_CRATES, NO_PLACES, PACE, schema, type Places } from './settings';
import type { Navigation } from './simulation';
import { NavigationView } from './view';
import NavigationWorker from './worker?worker';

export async function start(scene: Scene): Promise<void> {
    const settings = scene.settings(schema);
    const simulation = await scene.connect<Navigation>(NavigationWorker);
    const viewport = new Viewport(scene.stage, scene.signal);
    const view = new NavigationView(viewport);
    let suggested: Places | undefined;
    let route: Vec3[] = [];
    let hasCrowd = false;

    function places(): Places {
        const { start, goal, crates } = settings.values;
        return start.length > 0 && goal.length > 0 ? { start, goal, crates } : (suggested ?? NO_PLACES);
    }

    /** Gives a function that moves something to the point of the level that is under the pointer. */
    function mover(change: (to: number[]) => Partial<Places>): (point: Point) => void {
        let latest: Point;
        const move = scene.task(async () => {
            const hit = await simulation.pick(view.rayAt(latest));
            if (hit) settings.set({ ...places(), ...change(rounded(hit)) });
        });
        return (point) => {
            latest = point;
            move();
        };
    }

    const moveGoal = mover((goal) => ({ goal }));
    const startHandle = viewport.addHandle({
        label: 'Start',
        glyph: 'A',
        color: palette.white,
        dragged: mover((start) => ({ start })),
    });
    const goalHandle = viewport.addHandle({ label: 'Goal', glyph: 'B', color: palette.amber, dragged: moveGoal });
    const crateHandles = range(MOST_CRATES).map((index) => {
        const dragged = mover((to) => ({ crates: places().crates.toSpliced(3 * index, 3, ...to) }));
        return viewport.addHandle({ label: `Crate ${index + 1}`, glyph: '', color: palette.wood, dragged });
    });
    viewport.onClick(moveGoal);

    const arrange = scene.task(async () => {
        if (!suggested) return;
        const now = places();
        const { surface, route: found } = await simulation.arrange(now);
        const crates = chunks(now.crates, 3).map(toVec3);
        route = found.points;
        if (surface) {
            view.showSurface(surface);
            scene.readouts.show({ Polygons: count(surface.polygons) });
        }
        view.showRoute(route, crates);
        startHandle.moveTo(toVec3(now.start));
        goalHandle.moveTo(toVec3(now.goal));
        crateHandles.forEach((handle, index) => handle.moveTo(crates[index]));
        scene.readouts.show({ Path: describePath(found.path, ' m') });
    });
    settings.watch(['start', 'goal', 'crates'], arrange);
    settings.watch(['cut'], () => view.cutRoof(settings.values.cut));

    const baking = new Baking(scene, settings, simulation, ({ level }) => {
        if (level) {
            suggested = level.places;
            view.showLevel(level.triangles, level.normals, level.bounds);
            view.cutRoof(settings.values.cut);

            scene.readouts.show({
                Triangles: count(level.triangles.length / 9),
            });
        }
        arrange();
    });

    scene.loop(
        PACE,
        () => hasCrowd,
        async (steps) => {
            const states = await simulation.step(steps);
            const arrived = states.filter(({ status }) => status === AGENT_ARRIVED).length;
            hasCrowd = states.length > 0;
            view.showAgents(states, settings.values);
            scene.readouts.show({ Arrived: hasCrowd ? `${count(arrived)} of ${count(states.length)}` : undefined });
        },
    );

    fillPanel(scene, settings, {
        open(files) {
            try {
                baking.open(files);
            } catch (error) {
                scene.report(error);
            }
        },
        addCrate() {
            const { start, crates } = places();
            if (crates.length === 3 * MOST_CRATES) {
                scene.notice.show(`There can be ${MOST_CRATES} crates at most.`);
                return;
            }
            const place = route.length > 0 ? rounded(middleOf(route)) : start;
            settings.set({ ...places(), crates: [...crates, ...place] });
        },
        removeCrate: () => settings.set({ ...places(), crates: places().crates.slice(0, -3) }),
        sendCrowd: scene.task(async () => {
            await simulation.sendCrowd(places(), settings.values.agents, settings.values.radius);
            hasCrowd = true;
        }),
        clearCrowd: scene.task(() => simulation.clearCrowd()),
        download: scene.task(async () => download('navmesh.save', await simulation.save())),
    });
    baking.start();
}

/** The middle of a path's middle leg. */
function middleOf(points: readonly Vec3[]): Vec3 {
    const leg = Math.floor((points.length - 1) / 2);
    const [from, to] = [at(points, leg), points[leg + 1] ?? at(points, leg)];
    return { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2, z: (from.z + to.z) / 2 };
}
