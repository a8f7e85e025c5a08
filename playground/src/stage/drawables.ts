// Things to draw whose contents are replaced again and again. Each frees what it had on the GPU.

import {
    BoxGeometry,
    BufferAttribute,
    BufferGeometry,
    Color,
    Group,
    InstancedMesh,
    Mesh,
    MeshLambertMaterial,
    Object3D,
    type Material,
    type MeshLambertMaterialParameters,
} from 'three';
import { LineMaterial, type LineMaterialParameters } from 'three/addons/lines/LineMaterial.js';
import { LineSegments2 } from 'three/addons/lines/LineSegments2.js';
import { LineSegmentsGeometry } from 'three/addons/lines/LineSegmentsGeometry.js';
import type { Aabb, Vec3 } from '../igra';
import { packed } from '../vectors';

export const matte = (color: string, more: MeshLambertMaterialParameters = {}): MeshLambertMaterial =>
    new MeshLambertMaterial({ color, ...more });

export function solid<M extends Material>(geometry: BufferGeometry, material: M): Mesh<BufferGeometry, M> {
    const mesh = new Mesh(geometry, material);
    mesh.castShadow = mesh.receiveShadow = true;
    return mesh;
}

export function setVertices(drawn: { geometry: BufferGeometry }, positions: Float32Array): void {
    drawn.geometry.dispose();
    drawn.geometry = new BufferGeometry().setAttribute('position', new BufferAttribute(positions, 3));
}

/** Lines of a width in pixels. */
export class Lines extends LineSegments2 {
    constructor(color: string, linewidth: number, more: LineMaterialParameters = {}) {
        super(new LineSegmentsGeometry(), new LineMaterial({ color, linewidth, ...more }));
        this.visible = false;
    }

    /** Takes two points for each line. */
    setSegments(ends: Float32Array): void {
        this.geometry.dispose();
        this.geometry = new LineSegmentsGeometry().setPositions(ends);
        this.visible = ends.length > 0;
    }

    setPath(points: readonly Vec3[]): void {
        this.setSegments(packed(points.flatMap((point) => [point, point]).slice(1, -1)));
    }
}

/** Many copies of one shape. */
export class Instances extends Group {
    private mesh: InstancedMesh | undefined;

    constructor(
        private readonly geometry: BufferGeometry,
        private readonly material: Material,
    ) {
        super();
    }

    /** `pose` places each copy, and may return its colour. */
    set<T>(items: readonly T[], pose: (copy: Object3D, item: T, index: number) => unknown): void {
        const mesh = this.reserve(items.length);
        const [copy, color] = [new Object3D(), new Color()];
        items.forEach((item, index) => {
            const tint = pose(copy, item, index);
            copy.updateMatrix();
            mesh.setMatrixAt(index, copy.matrix);
            mesh.setColorAt(index, color.set(typeof tint === 'string' ? tint : 0xffffff));
        });
        mesh.count = items.length;
        mesh.visible = items.length > 0;
        mesh.instanceMatrix.needsUpdate = true;
        if (mesh.instanceColor) mesh.instanceColor.needsUpdate = true;
    }

    private reserve(count: number): InstancedMesh {
        if (this.mesh && this.mesh.instanceMatrix.count >= count) return this.mesh;
        this.mesh?.dispose();
        this.mesh = new InstancedMesh(this.geometry, this.material, Math.max(count, 16));
        this.mesh.castShadow = this.mesh.receiveShadow = true;
        this.mesh.frustumCulled = false;
        this.clear().add(this.mesh);
        return this.mesh;
    }
}

export class Boxes extends Instances {
    constructor(material: Material) {
        super(new BoxGeometry().translate(0.5, 0.5, 0.5), material);
    }

    setBounds(boxes: readonly Aabb[]): void {
        this.set(boxes, (copy, { min, max }) => {
            copy.position.copy(min);
            copy.scale.copy(max).sub(min);
        });
    }
}
