#nullable enable
#if UNITY_5_3_OR_NEWER
using UnityEngine;
#else
using System.Numerics;
#endif

namespace Igra
{
    public partial struct Aabb2D
    {
        /// <summary>The rectangle between two corners.</summary>
        public Aabb2D(Vector2 min, Vector2 max) => (Min, Max) = (min, max);
    }
}
