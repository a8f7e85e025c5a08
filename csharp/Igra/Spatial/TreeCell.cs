#nullable enable
#if UNITY_5_3_OR_NEWER
using UnityEngine;
#else
using System.Numerics;
#endif

namespace Igra
{
    /// <summary>One cell of a quadtree or an octree, for drawing.</summary>
    public struct TreeCell
    {
        /// <summary>The middle of the cell; z is 0 in 2D.</summary>
        public Vector3 Center;
        /// <summary>Half of its side.</summary>
        public float HalfSize;
        /// <summary>0 for the root.</summary>
        public int Depth;
        /// <summary>How many items it holds itself.</summary>
        public int ItemCount;
    }
}
