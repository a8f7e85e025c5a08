#nullable enable
using System.Collections.Generic;
using UnityEngine;

namespace Igra.Components
{
    /// <summary>
    /// The shapes that <see cref="Art"/> draws. A quad lies in the XY plane and faces -z, as Unity's does.
    /// </summary>
    public enum Shape { Cube, Sphere, Cylinder, Cone, Diamond, Quad }

    /// <summary>Builds flat-shaded meshes, most of them by turning an outline about the y axis.</summary>
    internal sealed class ShapeMeshes
    {
        private readonly List<Vector3> vertices = new List<Vector3>();
        private readonly List<Vector2> uvs = new List<Vector2>();
        private readonly List<int> triangles = new List<int>();

        public static Mesh Build(Shape shape)
        {
            var faces = new ShapeMeshes();
            faces.Add(shape);
            var mesh = new Mesh { name = shape.ToString(), hideFlags = HideFlags.DontSave };
            mesh.SetVertices(faces.vertices);
            mesh.SetUVs(0, faces.uvs);
            mesh.SetTriangles(faces.triangles, 0);
            mesh.RecalculateNormals();
            return mesh;
        }

        private void Add(Shape shape)
        {
            Vector2 bottom = new Vector2(0, -0.5f), top = -bottom, rim = new Vector2(0.5f, 0);
            switch (shape)
            {
                case Shape.Cube:
                    rim *= Mathf.Sqrt(2);
                    Turn(4, bottom, bottom + rim, top + rim, top);
                    break;
                case Shape.Sphere:
                    var arc = new Vector2[9];
                    for (int i = 0; i < arc.Length; i++) arc[i] = Quaternion.Euler(0, 0, i * 22.5f) * bottom;
                    Turn(16, arc);
                    break;
                case Shape.Cylinder:
                    Turn(16, bottom, bottom + rim, top + rim, top);
                    break;
                case Shape.Cone:
                    Turn(16, bottom, bottom + rim, top);
                    break;
                case Shape.Diamond:
                    Turn(4, bottom, rim, top);
                    break;
                default:
                    Face(bottom - rim, top - rim, top + rim, bottom + rim);
                    break;
            }
        }

        /// <summary>The outline is radii and heights, from the bottom up.</summary>
        private void Turn(int sides, params Vector2[] outline)
        {
            Vector3 At(int point, int side) => Quaternion.Euler(0, (side + 0.5f) * -360 / sides, 0) * outline[point];
            for (int side = 0; side < sides; side++)
            {
                for (int i = 1; i < outline.Length; i++)
                    Face(At(i - 1, side), At(i, side), At(i, side + 1), At(i - 1, side + 1));
            }
        }

        private void Face(Vector3 a, Vector3 b, Vector3 c, Vector3 d)
        {
            int first = vertices.Count;
            vertices.AddRange(new[] { a, b, c, d });
            uvs.AddRange(new[] { Vector2.zero, Vector2.up, Vector2.one, Vector2.right });
            if (b != c) triangles.AddRange(new[] { first, first + 1, first + 2 });
            if (a != d) triangles.AddRange(new[] { first, first + 2, first + 3 });
        }
    }
}
