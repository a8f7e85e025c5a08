import { at } from '../../arrays';
import { Controls, group, slider } from '../../shell/controls';
import { button } from '../../shell/dom';
import { count, hex } from '../../shell/format';
import type { Scene } from '../../shell/scene';
import { pointIn, type Point } from '../../stage/handle';
import { palette } from '../../stage/palette';
import { Viewport } from '../../stage/viewport';
import { onPlan, vec3 } from '../../vectors';
import { PACE, schema } from './settings';
import type { Frame, Horde } from './simulation';
import { BOUNDS, HordeView } from './view';
import HordeWorker from './worker?worker';

export async function start(scene: Scene): Promise<void> {
    const settings = scene.settings(schema);
    const simulation = await scene.connect<Horde>(HordeWorker);
    const viewport = new Viewport(scene.stage, scene.signal);
    const view = new HordeView(viewport);
    let isPlaying = true;
    let wantedTick = 0;

    function lead(point: Point) {
        const place = viewport.pointAtHeight(point, 0)?.clamp(BOUNDS.min, BOUNDS.max);
        if (place && isPlaying) settings.set({ bait: onPlan(place) });
    }
    const bait = viewport.addHandle({
        label: 'Bait',
        glyph: '★',
        color: palette.amber,
        dragged: lead,
        ignoresPointer: true,
    });
    // One finger leads the horde, and two move the camera.
    viewport.orbit.touches.ONE = null;
    const follow = (event: PointerEvent) => {
        if (event.isPrimary && (event.pointerType === 'touch' || event.buttons === 0))
            lead(pointIn(scene.stage, event));
    };
    scene.stage.onpointermove = scene.stage.onpointerdown = follow;
    settings.watch(['bait'], () => bait.moveTo(vec3(at(settings.values.bait, 0), 0, at(settings.values.bait, 1))));

    const play = button('Pause', () => setPlaying(!isPlaying), 'button primary');
    function setPlaying(value: boolean) {
        isPlaying = value;
        play.textContent = value ? 'Pause' : 'Play from here';
    }
    const rewind = scene.task(async () => show(await simulation.rewind(wantedTick)));
    const time = slider('Time', { min: 0, max: 0, step: 1 }, (tick) => {
        wantedTick = tick;
        setPlaying(false);
        rewind();
    });
    time.input.onpointerdown = () => setPlaying(false);

    function show(frame: Frame | undefined) {
        if (!frame) return;
        view.show(frame);
        bait.moveTo(frame.bait);
        Object.assign(time.input, { min: frame.span.oldest, max: frame.span.newest, step: frame.interval });
        time.show(frame.tick, `${(frame.tick * PACE.seconds).toFixed(1)} s`);
        scene.readouts.show({
            Enemies: count(frame.enemies),
            Step: count(frame.tick),
            Kills: count(frame.kills),
            'Mean distance': `${frame.meanDistance.toFixed(2)} m`,
            Hash: isPlaying || frame.hash === undefined ? undefined : hex(frame.hash),
        });
    }

    const restart = scene.task(async () => {
        const { scenery, frame } = await simulation.start(settings.values);
        view.showScenery(scenery, frame.enemies);
        show(frame);
        setPlaying(true);
    });
    settings.watch(['enemies', 'turrets', 'avoidance', 'seed'], restart);

    const controls = new Controls(settings);
    scene.panel.append(
        group('Rewind', time.row, play),
        group(
            'Battle',
            controls.slider('enemies'),
            controls.slider('turrets'),
            controls.choice('avoidance'),
            controls.seed('seed'),
        ),
    );
    restart();
    scene.loop(
        PACE,
        () => isPlaying,
        async () => show(await simulation.step(settings.values)),
    );
}
