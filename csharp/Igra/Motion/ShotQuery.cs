#nullable enable
#if UNITY_5_3_OR_NEWER
using UnityEngine;
#else
using System.Numerics;
#endif

namespace Igra
{
    /// <summary>Something to hit.</summary>
    public struct ShotQuery
    {
        /// <summary>Where the projectile starts.</summary>
        public Vector3 From;
        /// <summary>How fast it leaves.</summary>
        public float Speed;
        /// <summary>Where the target is now.</summary>
        public Vector3 Target;
        /// <summary>The target keeps this velocity.</summary>
        public Vector3 TargetVelocity;
        /// <summary>Acts on the projectile alone. May be zero.</summary>
        public Vector3 Gravity;

        /// <summary>A shot at a still target without gravity, unless they are given.</summary>
        public ShotQuery(Vector3 from, float speed, Vector3 target, Vector3 targetVelocity = default,
            Vector3 gravity = default) =>
            (From, Speed, Target, TargetVelocity, Gravity) = (from, speed, target, targetVelocity, gravity);
    }

    /// <summary>The ways to hit. Where there is only one, both are the same.</summary>
    public readonly struct Aim
    {
        /// <summary>None if the target is out of reach.</summary>
        public readonly Outcome Outcome;
        /// <summary>The launch that arrives first: the low arc.</summary>
        public readonly Vector3 Velocity;
        /// <summary>Its time of flight.</summary>
        public readonly float Time;
        /// <summary>The launch that arrives last: the high arc.</summary>
        public readonly Vector3 HighVelocity;
        /// <summary>Its time of flight.</summary>
        public readonly float HighTime;

        /// <summary>Whether the target can be hit.</summary>
        public bool Found => Outcome == Outcome.Found;
    }
}
