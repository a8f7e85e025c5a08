#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine.Rendering;

namespace UnityEngine.Rendering
{
    public enum IndexFormat { UInt16, UInt32 }
    public enum VertexAttribute { Position }
    public enum VertexAttributeFormat { Float32, Float16 }
    public enum GraphicsDeviceType { Null = 4, Vulkan = 21 }
    public enum CullMode { Off }
    public enum CompareFunction { Always = 8 }
    public enum ShadowCastingMode { Off, On, TwoSided, ShadowsOnly }

    public struct SubMeshDescriptor
    {
        public MeshTopology topology { get; set; }
        public int indexStart { get; set; }
        public int indexCount { get; set; }
        public int baseVertex { get; set; }
    }
}

namespace UnityEngine
{
    public enum MeshTopology { Triangles, Lines = 3 }

    public sealed partial class Mesh : Object
    {
        [Saved("vertices")] internal List<Vector3> Vertices = new();
        [Saved("normals")] internal List<Vector3> Normals = new();
        [Saved("tangents")] internal List<Vector4> Tangents = new();
        [Saved("uvs")] internal List<Vector2> Uvs = new();
        [Saved("colors")] internal List<Color32> Colors = new();
        [Saved("indices")] internal List<int> Indices = new();

        [field: Saved("format")] public IndexFormat indexFormat { get; set; }
        [field: Saved("bounds")] public Bounds bounds { get; set; }
        [field: Saved("readable")] public bool isReadable { get; private set; } = true;
        public int vertexCount => Alive(Vertices).Count;
        public int subMeshCount => Starts.Count;
        public Vector4[] tangents => Readable(Tangents).ToArray();

        /// <summary>Where each submesh begins among the indices.</summary>
        [field: Saved("starts")] internal List<int> Starts { get; set; } = new() { 0 };

        public Vector3[] vertices
        {
            get => Readable(Vertices).ToArray();
            set => SetVertices(value);
        }

        public Vector3[] normals
        {
            get => Readable(Normals).ToArray();
            set => SetNormals(value);
        }

        public int[] triangles
        {
            get => Readable(Indices).ToArray();
            set => SetTriangles(value, 0);
        }

        public int[] GetTriangles(int submesh) => Readable(this).IndicesOf(submesh);
        public void SetTangents(Vector4[] inTangents) => FillPerVertex(Tangents, inTangents);

        public SubMeshDescriptor GetSubMesh(int index) => new()
        {
            indexStart = Starts[index],
            indexCount = (index + 1 < Starts.Count ? Starts[index + 1] : Indices.Count) - Starts[index],
        };

        public void SetVertices(Vector3[] inVertices) => Fill(Vertices, inVertices);
        public void SetVertices(List<Vector3> inVertices) => Fill(Vertices, inVertices);
        public void SetNormals(Vector3[] inNormals) => FillPerVertex(Normals, inNormals);
        public void SetNormals(List<Vector3> inNormals) => FillPerVertex(Normals, inNormals);
        public void SetUVs(int channel, Vector2[] uvs) => FillPerVertex(Uvs, uvs);
        public void SetUVs(int channel, List<Vector2> uvs) => FillPerVertex(Uvs, uvs);
        public void SetColors(Color32[] inColors) => FillPerVertex(Colors, inColors);
        public void SetColors(List<Color32> inColors) => FillPerVertex(Colors, inColors);
        public void SetTriangles(int[] triangles, int submesh) => FillIndices(triangles);
        public void SetTriangles(List<int> triangles, int submesh) => FillIndices(triangles);
        public void MarkDynamic() { }
        public void UploadMeshData(bool markNoLongerReadable) => isReadable &= !markNoLongerReadable;

        public void Clear()
        {
            Readable(Vertices).Clear();
            Normals.Clear();
            Tangents.Clear();
            Uvs.Clear();
            Colors.Clear();
            Indices.Clear();
        }

        public void RecalculateBounds()
        {
            var box = new Bounds(Vertices.Count > 0 ? Vertices[0] : default, default);
            foreach (Vector3 vertex in Vertices) box.Encapsulate(vertex);
            bounds = box;
        }

        public void RecalculateNormals()
        {
            var sums = new Vector3[vertexCount];
            for (int i = 0; i < Indices.Count; i++)
            {
                Vector3 Corner(int corner) => Vertices[Indices[i / 3 * 3 + corner]];
                sums[Indices[i]] += Vector3.Cross(Corner(1) - Corner(0), Corner(2) - Corner(0));
            }
            normals = sums.Select(sum => sum.normalized).ToArray();
        }

        internal int[] IndicesOf(int submesh) =>
            Indices.GetRange(Starts[submesh], GetSubMesh(submesh).indexCount).ToArray();

        // The editor can read any mesh, but only outside Play mode.
        private T Readable<T>(T data) => isReadable || !Application.isPlaying ? Alive(data)
            : throw new InvalidOperationException($"Mesh '{name}' is not readable.");

        private void Fill<T>(List<T> own, IList<T> values)
        {
            Readable(own).Clear();
            for (int i = 0; i < values.Count; i++) own.Add(values[i]);
        }

        private void FillPerVertex<T>(List<T> own, IList<T> values)
        {
            if (values.Count != 0 && values.Count != vertexCount) Debug.LogError("There must be one for each vertex.");
            Fill(own, values);
        }

        private void FillIndices(IList<int> indices)
        {
            Fill(Indices, indices);
            int limit = indexFormat == IndexFormat.UInt16 ? Math.Min(vertexCount, 65536) : vertexCount;
            foreach (int index in Indices)
            {
                if (index < 0 || index >= limit) throw new ArgumentException($"Index {index} is out of range.");
            }
            RecalculateBounds();
        }
    }
}
