#nullable enable
#if UNITY_5_3_OR_NEWER
using UnityEngine;
#else
using System.Numerics;
#endif

namespace Igra
{
    public partial struct ProjectileOptions
    {
        /// <summary><see cref="Gravity"/> in 2D.</summary>
        public Vector2 Gravity2D { readonly get => Vectors.Flatten(Gravity); set => Gravity = Vectors.Lift(value); }
    }
}
