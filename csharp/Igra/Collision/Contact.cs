#nullable enable
#if UNITY_5_3_OR_NEWER
using UnityEngine;
#else
using System.Numerics;
#endif

namespace Igra
{
    /// <summary>How two bodies lie to each other.</summary>
    public readonly struct Contact
    {
        /// <summary>Found, unless a body is invalid or is a mesh without triangles.</summary>
        public readonly Outcome Outcome;
        /// <summary>The gap between them, or the depth of their overlap as a negative number.</summary>
        public readonly float Distance;
        /// <summary>The first body's closest or deepest point.</summary>
        public readonly Vector3 PointA;
        /// <summary>The second body's closest or deepest point.</summary>
        public readonly Vector3 PointB;
        /// <summary>Unit length, from the first toward the second.</summary>
        public readonly Vector3 Normal;
        /// <summary>The first body's triangle or part, or <see cref="IgraLibrary.NoId"/>.</summary>
        public readonly int PartA;
        /// <summary>The second body's triangle or part, or <see cref="IgraLibrary.NoId"/>.</summary>
        public readonly int PartB;
    }
}
