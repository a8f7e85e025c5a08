#nullable enable
using System;
#if UNITY_5_3_OR_NEWER
using UnityEngine;
#else
using System.Numerics;
#endif

namespace Igra
{
    /// <summary>
    /// One mesh for a whole level, with no face that a wall hides, wound for Unity. In Unity, use 32-bit indices
    /// and make the floor and the walls two submeshes.
    /// </summary>
    public sealed class MazeMesh
    {
        internal MazeMesh(int vertexCount, int indexCount, int floorIndexCount)
        {
            (Positions, Normals, Uvs) = (new Vector3[vertexCount], new Vector3[vertexCount], new Vector2[vertexCount]);
            (Indices, FloorIndexCount) = (new int[indexCount], floorIndexCount);
        }

        /// <summary>Four for each quad.</summary>
        public Vector3[] Positions { get; }

        /// <summary>One for each position.</summary>
        public Vector3[] Normals { get; }

        /// <summary>One for each position. A texture repeats once a cell, and is upright on walls.</summary>
        public Vector2[] Uvs { get; }

        /// <summary>Three for each triangle: the floor's, then the walls'.</summary>
        public int[] Indices { get; }

        /// <summary>How many of the first indices are the floor's.</summary>
        public int FloorIndexCount { get; }

        /// <summary>The floor's triangles.</summary>
        public ReadOnlySpan<int> FloorIndices => Indices.AsSpan(0, FloorIndexCount);

        /// <summary>The triangles of the walls' tops and sides.</summary>
        public ReadOnlySpan<int> WallIndices => Indices.AsSpan(FloorIndexCount);
    }
}
