import { Vector3, type Box3, type PerspectiveCamera } from 'three';
import { range } from '../arrays';
import type { Vec3 } from '../igra';

/** The share of the view that the bounds fill. */
const FILL = 0.95;

/** Moves a camera as near as shows all of some bounds, from a direction. It returns what the camera then looks at. */
export function fit(camera: PerspectiveCamera, bounds: Box3, from: Vec3): { target: Vector3; distance: number } {
    const { min, max } = bounds;
    const center = bounds.getCenter(new Vector3());
    camera.position.copy(from).add(center);
    camera.lookAt(center);
    const toCamera = camera.quaternion.clone().invert();
    const corners = range(8).map((bits) =>
        new Vector3((bits & 1 ? max : min).x, (bits & 2 ? max : min).y, (bits & 4 ? max : min).z)
            .sub(center)
            .applyQuaternion(toCamera),
    );
    // Along each axis, the two sides of the frustum close in until they touch a corner. The camera is where they cross.
    const apex = (axis: 'x' | 'y', slope: number) => {
        const touch = (side: number) => Math.max(...corners.map((corner) => side * corner[axis] + slope * corner.z));
        return { offset: (touch(1) - touch(-1)) / 2, distance: (touch(1) + touch(-1)) / (2 * slope) };
    };
    const slope = FILL * Math.tan((camera.fov * Math.PI) / 360);
    const [across, up] = [apex('x', slope * camera.aspect), apex('y', slope)];
    const distance = Math.max(across.distance, up.distance);
    const target = new Vector3(across.offset, up.offset, 0).applyQuaternion(camera.quaternion).add(center);
    camera.position.copy(from).setLength(distance).add(target);
    return { target, distance };
}
