#nullable enable
using System;
using UnityEngine;

namespace Igra.Components
{
    /// <summary>
    /// Rewrites a mesh from its first vertices, normals and tangents, keeping its faces outward in a mirror.
    /// </summary>
    internal sealed class DeformedMesh
    {
        private readonly Vector3[] restVertices, restNormals, vertices, normals;
        private readonly Vector4[] restTangents, tangents;
        private readonly int[][] triangles;
        private Matrix4x4 applied = Matrix4x4.identity;

        public DeformedMesh(Mesh mesh)
        {
            (Mesh, restVertices, restNormals) = (mesh, mesh.vertices, mesh.normals);
            (vertices, normals) = (new Vector3[restVertices.Length], new Vector3[restNormals.Length]);
            restTangents = mesh.tangents;
            tangents = new Vector4[restTangents.Length];
            triangles = new int[mesh.subMeshCount][];
            for (int part = 0; part < triangles.Length; part++) triangles[part] = mesh.GetTriangles(part);
            mesh.MarkDynamic();
        }

        public Mesh Mesh { get; }

        /// <summary>False if the mesh already had this shape.</summary>
        public bool Apply(Matrix4x4 matrix)
        {
            if (matrix.Equals(applied)) return false;
            Transforms.TransformPoints(matrix, restVertices, vertices);
            Transforms.Transform(stackalloc[] { matrix }, restNormals, normals, VectorKind.Normal);
            Mesh.SetVertices(vertices);
            Mesh.SetNormals(normals);
            // A tangent lies in the surface, so it goes as an edge does. A mirror turns the bitangent over.
            float handedness = Mathf.Sign(matrix.determinant);
            for (int i = 0; i < tangents.Length; i++)
            {
                Vector3 along = matrix.MultiplyVector(restTangents[i]).normalized;
                tangents[i] = new Vector4(along.x, along.y, along.z, restTangents[i].w * handedness);
            }
            if (tangents.Length > 0) Mesh.SetTangents(tangents);
            for (int part = 0; part < triangles.Length && matrix.determinant < 0 != applied.determinant < 0; part++)
            {
                Array.Reverse(triangles[part]);
                Mesh.SetTriangles(triangles[part], part);
            }
            Mesh.RecalculateBounds();
            applied = matrix;
            return true;
        }
    }
}
