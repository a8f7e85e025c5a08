import { checkSize } from '../../file-checks';
import { parseGltf } from './gltf';
import { isGltf, isObj, levelFile, MOST_MEGABYTES } from './level-files';
import { parseObj } from './obj';
import type { Upload } from './settings';
import { trianglesOf } from './triangles';

const METRES = { m: 1, cm: 0.01, in: 0.0254 };

/** A dropped level's triangles, in metres with y up. */
export async function readLevel({ files, up, unit }: Upload): Promise<Float32Array> {
    const file = levelFile(files);
    if (!isObj(file) && !isGltf(file))
        throw new Error('it is not an OBJ or glTF file, whose names end in .obj, .gltf or .glb');
    const buffers = files.filter(({ name }) => /\.bin$/i.test(name));
    checkSize(file, MOST_MEGABYTES, buffers);
    const root = isObj(file) ? parseObj(await file.text()) : await parseGltf(file, files);
    root.scale.setScalar(METRES[unit]);
    if (up === 'z') root.rotateX(-Math.PI / 2);
    const triangles = trianglesOf(root);
    if (triangles.length === 0) throw new Error('it has no faces');
    return triangles;
}
