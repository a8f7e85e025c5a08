import { at } from '../../arrays';
import type { Vec3 } from '../../igra';
import { Controls, group } from '../../shell/controls';
import { button } from '../../shell/dom';
import { count } from '../../shell/format';
import type { Scene } from '../../shell/scene';
import { palette } from '../../stage/palette';
import { Viewport } from '../../stage/viewport';
import { onPlan, rounded } from '../../vectors';
import { BOUNDS } from './course';
import { Keys } from './keys';
import { PACE, schema, type Setup } from './settings';
import type { Collision, Frame } from './simulation';
import { CollisionView } from './view';
import CollisionWorker from './worker?worker';

const ARRIVAL = 0.05;

function results({ ground, feet, probe, struck, impacts }: Frame, kind: Setup['probe']) {
    const distance = probe.clear * Math.hypot(probe.to.x - probe.from.x, probe.to.z - probe.from.z);
    const first = struck[0] ? `${struck[0]}, after ${distance.toFixed(2)} m` : 'nothing';
    return {
        'Standing on': ground ?? 'nothing',
        'Feet at': `${feet.y.toFixed(1)} m`,
        'First hit': kind === 'shots' ? undefined : first,
        'All hits': kind === 'ray' ? count(struck.length) : undefined,
        Impacts: kind === 'shots' ? count(impacts) : undefined,
    };
}

export async function start(scene: Scene): Promise<void> {
    const settings = scene.settings(schema);
    const simulation = await scene.connect<Collision>(CollisionWorker);
    const viewport = new Viewport(scene.stage, scene.signal);
    const view = new CollisionView(viewport);
    let jumps = false;
    const jump = () => (jumps = true);
    const keys = new Keys(scene.signal, jump);
    let feet: Vec3 | undefined;
    let drawn = '';

    const endHandle = (key: 'from' | 'to', label: string, glyph: string, color: string) =>
        viewport.addHandle({
            label,
            glyph,
            color,
            dragged(point) {
                const place = viewport.pointAtHeight(point, settings.values.aim)?.clamp(BOUNDS.min, BOUNDS.max);
                if (place) settings.set({ [key]: onPlan(place) });
            },
        });
    const [from, to] = [endHandle('from', 'From', 'A', palette.white), endHandle('to', 'To', 'B', palette.amber)];

    viewport.onClick(
        (point) =>
            void scene.attempt(async () => {
                const place = await simulation.pick(viewport.rayAt(point));
                // With the start in the address too, a link repeats the walk.
                if (place && feet) settings.set({ feet: rounded(feet), walk: onPlan(place) });
            }),
    );

    async function advance(steps: number) {
        if (keys.isWalking) settings.set({ walk: [], ...(feet && { feet: rounded(feet) }) });
        const [setup, input] = [settings.values, { heading: keys.heading(viewport.orbit.getAzimuthalAngle()), jumps }];
        jumps = false;
        const frame = await simulation.step(setup, input, steps);
        ({ feet } = frame);
        const { walk } = settings.values;
        if (walk.length > 0 && Math.hypot(at(walk, 0) - feet.x, at(walk, 1) - feet.z) < ARRIVAL)
            settings.set({ walk: [], feet: rounded(feet) });
        scene.readouts.show(results(frame, setup.probe));

        const look = JSON.stringify([frame, setup.probe], (_, value: unknown) =>
            typeof value === 'bigint' ? 0 : value,
        );
        if (look === drawn) return;
        drawn = look;
        view.show(frame, setup.probe);
        from.moveTo(frame.probe.from);
        to.moveTo(frame.probe.to);
    }

    const controls = new Controls(settings);
    scene.panel.append(
        group('From A to B', controls.choice('probe'), controls.slider('aim')),
        group('Shapes', controls.slider('turn'), controls.slider('stretch')),
        group(
            'Character',
            controls.slider('step'),
            controls.slider('slope'),
            controls.toggle('lifts'),
            button('Jump', jump),
        ),
    );
    await advance(1);
    scene.loop(PACE, () => true, advance);
}
