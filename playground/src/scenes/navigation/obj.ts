// three.js's OBJ loader reads the file. It is first put in the plain form that the loader reads rightly.

import { ShapeUtils, Vector2, Vector3, type Object3D } from 'three';
import { OBJLoader } from 'three/addons/loaders/OBJLoader.js';
import { at, range } from '../../arrays';

export function parseObj(text: string): Object3D {
    const vertices: Vector3[] = [];
    const faces: { corners: number[]; line: number }[] = [];
    // Only vertices and faces are kept: one loose edge would make the loader take a whole object for lines.
    for (const { statement, line } of statementsOf(text)) {
        const [keyword, ...words] = statement.trim().split(/\s+/);
        if (keyword === 'v') vertices.push(vertexOf(words, line));
        if (keyword !== 'f') continue;
        const corners = words.map((word) => parseInt(word, 10));
        faces.push({
            corners: corners.map((corner) => (corner < 0 ? vertices.length + corner : corner - 1)),
            line,
        });
    }
    if (faces.length === 0) throw new Error(vertices.length > 0 ? 'it has no faces' : 'it is not an OBJ file');

    const polygons = faces.flatMap(({ corners, line }) => {
        if (!corners.every((corner) => corner in vertices))
            throw new Error(`line ${line} names a vertex that the file lacks`);
        return convexParts(corners, vertices);
    });
    const statements = [
        ...vertices.map(({ x, y, z }) => `v ${x} ${y} ${z}`),
        ...polygons.map((corners) => `f ${corners.map((corner) => corner + 1).join(' ')}`),
    ];
    return new OBJLoader().parse(statements.join('\n'));
}

/** A backslash continues a vertex or a face. After a comment or a name, it is the end of a Windows path. */
function* statementsOf(text: string): Generator<{ statement: string; line: number }> {
    let [statement, line] = ['', 1];
    for (const [index, part] of text.split(/\r\n?|\n/).entries()) {
        const words = part.replace(/#.*/, '').trim();
        const continues = words.endsWith('\\') && (statement !== '' || /^[vf][\s\\]/.test(words));
        statement += continues ? `${words.slice(0, -1)} ` : words;
        if (continues) continue;
        yield { statement, line };
        [statement, line] = ['', index + 2];
    }
    yield { statement, line };
}

function vertexOf(words: string[], line: number): Vector3 {
    const vertex = new Vector3(...range(3).map((axis) => Math.fround(Number(words[axis]))));
    if (!Number.isFinite(vertex.lengthSq())) throw new Error(`line ${line} is not a vertex of three numbers`);
    return vertex;
}

/**
 * The loader cuts a face into a fan, which would cover the notch of an L-shaped floor. `cargo xtask navmesh` cuts such
 * faces in the same way, and so bakes the same mesh from a file.
 */
function convexParts(corners: number[], vertices: readonly Vector3[]): number[][] {
    if (corners.length <= 3) return [corners];
    const points = corners.map((corner) => at(vertices, corner));
    const spoke = (index: number) => at(points, index).clone().sub(at(points, 0));
    const fan = range(points.length - 2).map((index) => spoke(index + 1).cross(spoke(index + 2)));
    const normal = fan.reduce((sum, area) => sum.add(area), new Vector3());
    if (fan.every((area) => area.dot(normal) >= 0)) return [corners];
    // Seen from its front, along the axis that is nearest its normal.
    const sizes = normal.toArray().map(Math.abs);
    const axis = sizes.indexOf(Math.max(...sizes));
    const side = Math.sign(normal.getComponent(axis));
    const outline = points.map(
        (point) => new Vector2(point.getComponent((axis + 1) % 3), point.getComponent((axis + 2) % 3) * side),
    );
    return ShapeUtils.triangulateShape(outline, []).map((ear) => ear.map((index) => at(corners, index)));
}
