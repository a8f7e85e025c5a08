import { BufferAttribute, BufferGeometry, Mesh, InstancedMesh, Matrix4, Vector3, type Object3D } from 'three';
import { range } from '../../arrays';
import { count } from '../../shell/format';
import { MOST_TRIANGLES } from './level-files';

/** Every triangle under an object, in world space: nine numbers each. */
export function trianglesOf(root: Object3D): Float32Array {
    const parts: { mesh: Mesh; matrix: Matrix4; corners: number }[] = [];
    root.updateMatrixWorld(true);
    root.traverse((object) => {
        if (!(object instanceof Mesh)) return;
        const mesh = object as Mesh;
        const listed = mesh.geometry.index?.count ?? mesh.geometry.attributes.position?.count ?? 0;
        for (const matrix of placements(mesh)) parts.push({ mesh, matrix, corners: listed - (listed % 3) });
    });
    const total = parts.reduce((sum, { corners }) => sum + corners / 3, 0);
    if (total > MOST_TRIANGLES)
        throw new Error(`it has ${count(total)} triangles, and the limit is ${count(MOST_TRIANGLES)}`);

    const [triangles, vertex] = [new Float32Array(total * 9), new Vector3()];
    let offset = 0;
    for (const { mesh, matrix, corners } of parts) {
        // A mirror turns a solid inside out, unless each triangle's corners are reversed too.
        const isMirrored = matrix.determinant() < 0;
        for (let corner = 0; corner < corners; corner++, offset += 3) {
            const source = isMirrored ? corner + 2 - 2 * (corner % 3) : corner;
            mesh.getVertexPosition(mesh.geometry.index?.getX(source) ?? source, vertex);
            vertex.applyMatrix4(matrix).toArray(triangles, offset);
        }
    }
    return triangles;
}

function placements(mesh: Mesh): Matrix4[] {
    if (!(mesh instanceof InstancedMesh)) return [mesh.matrixWorld];
    return range(mesh.count).map((index) => {
        const matrix = new Matrix4();
        mesh.getMatrixAt(index, matrix);
        return matrix.premultiply(mesh.matrixWorld);
    });
}

/** For a large level, working these out would hold up the page. */
export function normalsOf(triangles: Float32Array): Float32Array {
    const geometry = new BufferGeometry().setAttribute('position', new BufferAttribute(triangles, 3));
    geometry.computeVertexNormals();
    return geometry.getAttribute('normal').array as Float32Array;
}
