import { at, only } from '../../arrays';
import * as igra from '../../igra';
import { radians, toVec3, vec3 } from '../../vectors';
import { HERO, PACE, schema, type Setup } from './settings';

const [SPEED, JUMP_SPEED, GRAVITY] = [6, 8, 22];
const LOWEST = -12;

export interface Input {
    /** Of length 1, or 0. It counts while there is no place to walk to. */
    readonly heading: igra.Vec3;
    readonly jumps: boolean;
}

export class Hero {
    readonly id: number;
    feet = vec3(0, 0, 0);
    ground = igra.NO_ID;
    private rising = 0;

    constructor(
        private readonly world: igra.World,
        feet: readonly number[],
    ) {
        const body = igra.bodyCapsule(vec3(0, HERO.height / 2, 0), 1, HERO.radius, HERO.height);
        this.id = only(igra.worldAdd(world, [{ body }]));
        this.place(feet);
    }

    step({ walk, step, slope }: Setup, { heading, jumps }: Input): void {
        const stride = SPEED * PACE.seconds;
        const way =
            walk.length > 0
                ? vec3(at(walk, 0) - this.feet.x, 0, at(walk, 1) - this.feet.z)
                : vec3(heading.x * stride, 0, heading.z * stride);
        const share = stride / Math.max(stride, Math.hypot(way.x, way.z));
        if (jumps && this.ground !== igra.NO_ID) this.rising = JUMP_SPEED;
        this.rising -= GRAVITY * PACE.seconds;
        const displacement = vec3(way.x * share, this.rising * PACE.seconds, way.z * share);
        const options = { stepHeight: step, maxSlope: radians(slope), ridePlatforms: 1 };
        const { position, flags, ground } = only(
            igra.worldMoveCharacters(this.world, [this.id], [displacement], options),
        );
        if (flags & (igra.CHARACTER_GROUNDED | igra.CHARACTER_HIT_CEILING)) this.rising = 0;
        [this.feet, this.ground] = [position, ground];
        if (position.y < LOWEST) this.place(schema.feet.initial);
    }

    private place(feet: readonly number[]): void {
        [this.feet, this.rising] = [toVec3(feet), 0];
        igra.worldMove(this.world, [this.id], [this.feet], null);
    }
}
