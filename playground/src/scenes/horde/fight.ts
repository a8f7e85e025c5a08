import { at } from '../../arrays';
import * as igra from '../../igra';
import { vec3 } from '../../vectors';
import { buildArena, type Arena } from './arena';
import { ARENA, PACE, SPEED, STATE_FLOATS, TURRET_RANGE, type Battle } from './settings';
import { Timeline } from './timeline';

const RELOAD_TICKS = 2;

/** The game's own state, which is wound back with the library's. */
interface Score {
    readonly tick: number;
    readonly kills: number;
    readonly bait: igra.Vec3;
    readonly beams: readonly { from: igra.Vec3; to: igra.Vec3 }[];
}

export class Fight {
    readonly arena: Arena;
    private readonly crowd: igra.Crowd;
    private readonly field = igra.flowFieldCreate();
    private readonly tree = igra.kdtreeCreate(3);
    private readonly positions: igra.NativeArray<igra.Vec3>;
    private readonly states: igra.NativeArray<igra.AgentState>;
    private readonly timeline: Timeline<Score>;
    private score: Score;

    constructor(battle: Battle) {
        this.arena = buildArena(battle);
        const { grid, spawns, scenery } = this.arena;
        const { radius } = scenery;
        const avoidance = battle.avoidance === 'orca' ? igra.AVOIDANCE_ORCA : igra.AVOIDANCE_SEPARATION;
        this.crowd = igra.crowdCreate({ avoidance, neighborDistance: 6 * radius, timeHorizon: 0.4 });
        const enemy = { radius, maxSpeed: SPEED * radius, acceleration: 6 * SPEED * radius };
        const ids = igra.crowdAdd(
            this.crowd,
            spawns.map((position) => ({ position, ...enemy })),
        );
        igra.crowdCommand(
            this.crowd,
            ids.map((agent) => ({ agent, kind: igra.CROWD_COMMAND_FOLLOW })),
        );
        this.positions = new igra.NativeArray(igra.Vec3, ids.length);
        this.states = new igra.NativeArray(igra.AgentState, ids.length);
        this.score = { tick: 0, kills: 0, bait: baitOf(battle), beams: [] };
        igra.flowFieldStart(this.field, grid, this.goals(this.score.bait), { snapRadius: ARENA.width });
        this.move(this.score.bait, 0);
        this.timeline = new Timeline([this.crowd, this.field], ids.length);
        this.timeline.keep(this.score);
    }

    step(battle: Battle): void {
        const [bait, tick] = [baitOf(battle), this.score.tick + 1];
        this.move(bait, PACE.seconds);
        const shots = this.aim(tick);
        // The dead come back elsewhere, so that the horde keeps its size.
        const dead = [...new Set(shots.map(({ id }) => id))];
        const { spawns } = this.arena;
        const respawn = (agent: number, index: number) => ({
            agent,
            kind: igra.CROWD_COMMAND_TELEPORT,
            vector: at(spawns, (this.score.kills + index) % spawns.length),
        });
        igra.crowdCommand(this.crowd, dead.map(respawn));
        this.score = { tick, kills: this.score.kills + dead.length, bait, beams: shots };
        this.timeline.keep(this.score);
    }

    rewind(tick: number): void {
        this.score = this.timeline.restore(tick);
    }

    frame() {
        igra.crowdWriteStates(this.crowd, this.states);
        const { span, interval, hash } = this.timeline;
        const states = this.states.toFloats();
        return {
            ...this.score,
            span,
            interval,
            hash,
            states,
            enemies: this.states.length,
            meanDistance: meanDistance(states, this.score.bait),
        };
    }

    free(): void {
        this.timeline.free();
        this.positions.free();
        this.states.free();
        igra.kdtreeDestroy(this.tree);
        igra.crowdDestroy(this.crowd);
        igra.flowFieldDestroy(this.field);
        igra.gridDestroy(this.arena.grid);
    }

    private goals(bait: igra.Vec3): igra.Cell[] {
        return igra.gridWorldToCells(this.arena.grid, [bait], 1);
    }

    private move(bait: igra.Vec3, seconds: number): void {
        igra.flowFieldMoveGoals(this.field, this.goals(bait));
        igra.flowFieldAdvance(this.field, this.arena.grid, 0n);
        igra.crowdStepOnGrid(this.crowd, this.arena.grid, [this.field], seconds, this.positions, null);
    }

    /** The nearest enemy in range of each turret that has reloaded. */
    private aim(tick: number) {
        const ready = this.arena.scenery.turrets.filter((_, index) => (tick + index) % RELOAD_TICKS === 0);
        if (ready.length === 0) return [];
        igra.kdtreeRebuild(this.tree, this.positions, null);
        const { neighbors } = igra.kdtreeNearestTo(
            this.tree,
            ready.map((position) => ({ position, range: TURRET_RANGE })),
            1,
        );
        return neighbors.flatMap(({ id }, index) =>
            id === igra.NO_ID ? [] : [{ id, from: at(ready, index), to: this.positions.get(id) }],
        );
    }
}

const baitOf = ({ bait }: Battle) => vec3(at(bait, 0), 0, at(bait, 1));

function meanDistance(states: Float32Array, to: igra.Vec3): number {
    let sum = 0;
    for (let index = 0; index < states.length; index += STATE_FLOATS) {
        sum += Math.sqrt((at(states, index) - to.x) ** 2 + (at(states, index + 2) - to.z) ** 2);
    }
    return (STATE_FLOATS * sum) / states.length;
}
