#nullable enable
using static Igra.Native.NativeMethods;
#if UNITY_5_3_OR_NEWER
using UnityEngine;
#else
using System.Numerics;
#endif

namespace Igra
{
    public partial struct Projectile
    {
        /// <summary>A point that falls, hits every layer, and ends at its first hit.</summary>
        public Projectile(Vector3 position, Vector3 velocity)
        {
            this = Default;
            (Position, Velocity) = (position, velocity);
        }
    }

    public partial struct Projectile2D
    {
        /// <summary>A point that falls, hits every layer, and ends at its first hit.</summary>
        public Projectile2D(Vector2 position, Vector2 velocity)
        {
            this = Default;
            (Position, Velocity) = (position, velocity);
        }
    }

    /// <summary>What a projectile is doing.</summary>
    public enum ProjectileState : uint
    {
        /// <summary>It touches nothing.</summary>
        Flying = IGRA_PROJECTILE_FLYING,
        /// <summary>It moves along a surface.</summary>
        Sliding = IGRA_PROJECTILE_SLIDING,
        /// <summary>It lies still, until what holds it up goes.</summary>
        Resting = IGRA_PROJECTILE_RESTING,
    }
}
