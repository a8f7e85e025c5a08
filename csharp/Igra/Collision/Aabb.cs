#nullable enable
#if UNITY_5_3_OR_NEWER
using UnityEngine;
#else
using System.Numerics;
#endif

namespace Igra
{
    public partial struct Aabb
    {
        /// <summary>The box between two corners.</summary>
        public Aabb(Vector3 min, Vector3 max) => (Min, Max) = (min, max);
    }
}
