#nullable enable
#if UNITY_5_3_OR_NEWER
using UnityEngine;
#else
using System.Numerics;
#endif

namespace Igra
{
    public partial struct Launch
    {
        /// <summary>A throw over level ground, unless a drop is given.</summary>
        public Launch(Vector3 position, Vector3 velocity, Vector3 gravity, float drop = 0) =>
            (Position, Velocity, Gravity, Drop) = (position, velocity, gravity, drop);
    }
}
