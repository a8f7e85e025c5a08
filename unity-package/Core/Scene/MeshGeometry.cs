#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using Unity.Collections;
using UnityEngine;
using UnityEngine.Rendering;

namespace Igra.Components
{
    /// <summary>A mesh's vertices and triangles, whether or not it has Read/Write on.</summary>
    [Serializable]
    internal sealed class MeshGeometry
    {
        public Mesh? mesh;
        public Vector3[] vertices = Array.Empty<Vector3>();
        public int[] indices = Array.Empty<int>();

        /// <summary>Where each submesh begins among the indices, and then where the last one ends.</summary>
        public int[] starts = Array.Empty<int>();

        /// <summary>
        /// Throws a <see cref="NotSupportedException"/> with the reason if there is no way to read it.
        /// </summary>
        public static MeshGeometry Of(Mesh mesh)
        {
            if (mesh.isReadable) return Join(mesh, mesh.vertices, mesh.GetTriangles);
#if UNITY_EDITOR
            if (Application.isEditor) return FromEditor(mesh);
#endif
            return ColliderNotes.CopyOf(mesh) ?? FromGraphicsDevice(mesh);
        }

        /// <summary>The triangles of some submeshes, with only the vertices that they use.</summary>
        public CollisionMesh Part(int firstSubMesh, int count)
        {
            var (used, corners, renumbered) = (new List<Vector3>(), new List<int>(), new Dictionary<int, int>());
            for (int i = starts[firstSubMesh]; i < starts[Math.Min(firstSubMesh + count, starts.Length - 1)]; i++)
            {
                if (renumbered.TryAdd(indices[i], used.Count)) used.Add(vertices[indices[i]]);
                corners.Add(renumbered[indices[i]]);
            }
            return new CollisionMesh(used.AsSpan(), corners.AsSpan());
        }

        private static MeshGeometry Join(Mesh mesh, Vector3[] vertices, Func<int, int[]> trianglesOf)
        {
            var (indices, starts) = (new List<int>(), new int[mesh.subMeshCount + 1]);
            for (int part = 0; part < mesh.subMeshCount; part++)
            {
                if (mesh.GetSubMesh(part).topology == MeshTopology.Triangles) indices.AddRange(trianglesOf(part));
                starts[part + 1] = indices.Count;
            }
            return new MeshGeometry { mesh = mesh, vertices = vertices, indices = indices.ToArray(), starts = starts };
        }

#if UNITY_EDITOR
        // The editor keeps every mesh's data, in Play too.
        private static MeshGeometry FromEditor(Mesh mesh)
        {
            using Mesh.MeshDataArray data = UnityEditor.MeshUtility.AcquireReadOnlyMeshData(mesh);
            using var vertices = new NativeArray<Vector3>(mesh.vertexCount, Allocator.TempJob);
            data[0].GetVertices(vertices);
            return Join(mesh, vertices.ToArray(), part =>
            {
                using var indices = new NativeArray<int>(mesh.GetSubMesh(part).indexCount, Allocator.TempJob);
                data[0].GetIndices(indices, part);
                return indices.ToArray();
            });
        }
#endif

        private static MeshGeometry FromGraphicsDevice(Mesh mesh)
        {
            const VertexAttribute Position = VertexAttribute.Position;
#if UNITY_WEBGL && !UNITY_EDITOR
            bool canRead = false;
#else
            bool canRead = SystemInfo.graphicsDeviceType != GraphicsDeviceType.Null;
#endif
            if (!canRead || mesh.GetVertexAttributeFormat(Position) != VertexAttributeFormat.Float32
                || mesh.GetVertexAttributeDimension(Position) < 3)
                throw new NotSupportedException(
                    $"its mesh \"{mesh.name}\" cannot be read in this player; turn on its Read/Write");
            int stream = mesh.GetVertexAttributeStream(Position);
            (int offset, int stride) = (mesh.GetVertexAttributeOffset(Position), mesh.GetVertexBufferStride(stream));
            (byte[] vertexBytes, byte[] indexBytes) =
                (Download(mesh.GetVertexBuffer(stream)), Download(mesh.GetIndexBuffer()));
            var vertices = new Vector3[mesh.vertexCount];
            for (int i = 0; i < vertices.Length; i++)
                vertices[i] = MemoryMarshal.Read<Vector3>(vertexBytes.AsSpan(offset + i * stride));
            bool isWide = mesh.indexFormat == IndexFormat.UInt32;
            return Join(mesh, vertices, part =>
            {
                SubMeshDescriptor range = mesh.GetSubMesh(part);
                var indices = new int[range.indexCount];
                for (int i = 0, at = range.indexStart; i < indices.Length; i++, at++)
                    indices[i] = range.baseVertex + (isWide ? BitConverter.ToInt32(indexBytes, 4 * at)
                        : BitConverter.ToUInt16(indexBytes, 2 * at));
                return indices;
            });
        }

        private static byte[] Download(GraphicsBuffer buffer)
        {
            using (buffer)
            {
                var bytes = new byte[buffer.count * buffer.stride];
                buffer.GetData(bytes);
                return bytes;
            }
        }
    }
}
