#nullable enable
#if UNITY_5_3_OR_NEWER
using UnityEngine;
#else
using System.Numerics;
#endif

namespace Igra
{
    /// <summary>An axis-aligned rectangle, its edges included.</summary>
    public struct Aabb2D
    {
        /// <summary>The lowest corner.</summary>
        public Vector2 Min;
        /// <summary>The highest corner.</summary>
        public Vector2 Max;

        /// <summary>The rectangle between two corners.</summary>
        public Aabb2D(Vector2 min, Vector2 max) => (Min, Max) = (min, max);
    }
}
