#nullable enable
using System;
using System.Linq;
using System.Runtime.InteropServices;
using Unity.Collections;
using UnityEngine.Rendering;

namespace UnityEngine
{
    // The ways to a mesh that has Read/Write off.
    public sealed partial class Mesh
    {
        public int GetVertexAttributeStream(VertexAttribute attr) => 0;
        public int GetVertexAttributeOffset(VertexAttribute attr) => 0;
        public int GetVertexAttributeDimension(VertexAttribute attr) => 3;
        public VertexAttributeFormat GetVertexAttributeFormat(VertexAttribute attr) => VertexAttributeFormat.Float32;
        public int GetVertexBufferStride(int stream) => 24;

        /// <summary>Each position is followed by another attribute.</summary>
        public GraphicsBuffer GetVertexBuffer(int index) =>
            GraphicsBuffer.Of(Vertices.SelectMany(vertex => new[] { vertex, Vector3.up }).ToArray());

        public GraphicsBuffer GetIndexBuffer() =>
            indexFormat == IndexFormat.UInt32 ? GraphicsBuffer.Of(Indices.ToArray())
            : GraphicsBuffer.Of(Indices.Select(index => (ushort)index).ToArray());

        public struct MeshData
        {
            internal Mesh Source { get; set; }

            public void GetVertices(NativeArray<Vector3> outVertices) =>
                Source.Vertices.ToArray().CopyTo(outVertices.AsSpan());

            public void GetIndices(NativeArray<int> outIndices, int submesh, bool applyBaseVertex = true) =>
                Source.IndicesOf(submesh).CopyTo(outIndices.AsSpan());
        }

        public struct MeshDataArray : IDisposable
        {
            internal Mesh Source { get; set; }

            public MeshData this[int index] => new() { Source = Source };

            public void Dispose() { }
        }
    }

    public sealed class GraphicsBuffer : IDisposable
    {
        private byte[] bytes = null!;

        public int count => bytes.Length / stride;
        public int stride { get; private set; }

        public void GetData(Array data) => Buffer.BlockCopy(bytes, 0, data, 0, Buffer.ByteLength(data));
        public void Dispose() => bytes = null!;

        internal static GraphicsBuffer Of<T>(T[] items) where T : struct => !SystemInfo.supportsInstancing
            ? throw new InvalidOperationException("There is no graphics device.")
            : new() { bytes = MemoryMarshal.AsBytes(items.AsSpan()).ToArray(), stride = Marshal.SizeOf<T>() };
    }
}
