#nullable enable
#if UNITY_5_3_OR_NEWER
using UnityEngine;
#else
using System.Numerics;
#endif

namespace Igra
{
    /// <summary>An axis-aligned box, its faces included.</summary>
    public struct Aabb
    {
        /// <summary>The lowest corner.</summary>
        public Vector3 Min;
        /// <summary>The highest corner.</summary>
        public Vector3 Max;

        /// <summary>The box between two corners.</summary>
        public Aabb(Vector3 min, Vector3 max) => (Min, Max) = (min, max);
    }
}
