import { only } from '../../arrays';
import * as igra from '../../igra';
import { withRandom } from '../seeded';
import { PACE } from './settings';

/** A crowd that sets off from round one point. */
export class Agents {
    private readonly crowd: igra.Crowd;
    private readonly ids: number[];
    private readonly positions: igra.NativeArray<igra.Vec3>;

    constructor(mesh: igra.NavMesh, start: igra.Vec3, count: number, radius: number) {
        const place = only(igra.navmeshLocate(mesh, [start], null));
        if (place.outcome !== igra.FOUND) throw new Error('A crowd starts at A, so move that onto the floor.');

        const spread = 2.2 * radius * Math.sqrt(count);
        const places = withRandom(1, (random) =>
            igra.navmeshRandomPointsNear(mesh, place, spread, null, random, count),
        );
        const agents = places
            .filter(({ outcome }) => outcome === igra.FOUND)
            .map(({ point }) => ({ position: point, radius, maxSpeed: 5 }));
        this.crowd = igra.crowdCreate(null);
        this.ids = igra.crowdAdd(this.crowd, agents);
        this.positions = new igra.NativeArray(igra.Vec3, this.ids.length);
    }

    moveTo(goal: igra.Vec3): void {
        igra.crowdCommand(
            this.crowd,
            this.ids.map((agent) => ({ agent, kind: igra.CROWD_COMMAND_MOVE_TO, vector: goal })),
        );
    }

    step(mesh: igra.NavMesh, steps: number): igra.AgentState[] {
        for (let step = 0; step < steps; step++)
            igra.crowdStepOnMesh(this.crowd, mesh, PACE.seconds, this.positions, null);
        return igra.crowdStates(this.crowd, this.ids);
    }

    free(): void {
        igra.crowdDestroy(this.crowd);
        this.positions.free();
    }
}
