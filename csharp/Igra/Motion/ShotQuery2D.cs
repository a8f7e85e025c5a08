#nullable enable
using System.Runtime.InteropServices;
#if UNITY_5_3_OR_NEWER
using UnityEngine;
#else
using System.Numerics;
#endif

namespace Igra
{
    /// <summary>A <see cref="ShotQuery"/> in 2D.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct ShotQuery2D
    {
        /// <summary>Where the projectile starts.</summary>
        public Vector2 From;
        private readonly float fromZ;
        /// <summary>How fast it leaves.</summary>
        public float Speed;
        /// <summary>Where the target is now.</summary>
        public Vector2 Target;
        private readonly float targetZ;
        /// <summary>The target keeps this velocity.</summary>
        public Vector2 TargetVelocity;
        private readonly float targetVelocityZ;
        /// <summary>Acts on the projectile alone. May be zero.</summary>
        public Vector2 Gravity;
        private readonly float gravityZ;

        /// <summary>A shot at a still target without gravity, unless they are given.</summary>
        public ShotQuery2D(Vector2 from, float speed, Vector2 target, Vector2 targetVelocity = default,
            Vector2 gravity = default) : this() =>
            (From, Speed, Target, TargetVelocity, Gravity) = (from, speed, target, targetVelocity, gravity);
    }

    /// <summary>An <see cref="Aim"/> in 2D.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Aim2D
    {
        /// <summary>None if the target is out of reach.</summary>
        public readonly Outcome Outcome;
        /// <summary>The launch that arrives first: the low arc.</summary>
        public readonly Vector2 Velocity;
        private readonly float velocityZ;
        /// <summary>Its time of flight.</summary>
        public readonly float Time;
        /// <summary>The launch that arrives last: the high arc.</summary>
        public readonly Vector2 HighVelocity;
        private readonly float highVelocityZ;
        /// <summary>Its time of flight.</summary>
        public readonly float HighTime;

        /// <summary>Whether the target can be hit.</summary>
        public bool Found => Outcome == Outcome.Found;
    }
}
