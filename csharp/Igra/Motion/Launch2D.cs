#nullable enable
#if UNITY_5_3_OR_NEWER
using UnityEngine;
#else
using System.Numerics;
#endif

namespace Igra
{
    public partial struct Launch2D
    {
        /// <summary>A throw over level ground, unless a drop is given.</summary>
        public Launch2D(Vector2 position, Vector2 velocity, Vector2 gravity, float drop = 0) : this() =>
            (Position, Velocity, Gravity, Drop) = (position, velocity, gravity, drop);
    }
}
