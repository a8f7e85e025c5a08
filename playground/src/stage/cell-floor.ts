import { DataTexture, Mesh, MeshLambertMaterial, PlaneGeometry, SRGBColorSpace } from 'three';

/** A level's floor, with a pixel for each cell. Clear pixels leave holes. */
export class CellFloor extends Mesh<PlaneGeometry, MeshLambertMaterial> {
    constructor() {
        // Row 0 of the pixels lies at the least z.
        const plane = new PlaneGeometry().rotateX(-Math.PI / 2).translate(0.5, 0, 0.5);
        plane.getAttribute('uv').array.set([0, 0, 1, 0, 0, 1, 1, 1]);
        super(plane, new MeshLambertMaterial({ alphaTest: 0.5 }));
        this.receiveShadow = true;
    }

    setPixels(pixels: Uint8Array, width: number, height: number): void {
        this.material.map?.dispose();
        this.material.map = Object.assign(new DataTexture(pixels, width, height), { colorSpace: SRGBColorSpace });
        this.material.map.needsUpdate = this.material.needsUpdate = true;
        this.scale.set(width, 1, height);
    }
}
