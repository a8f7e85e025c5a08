#nullable enable
#if UNITY_5_3_OR_NEWER
using UnityEngine;
#else
using System.Numerics;
#endif

namespace Igra
{
    public partial struct ShotQuery2D
    {
        /// <summary>A shot at a still target without gravity, unless they are given.</summary>
        public ShotQuery2D(Vector2 from, float speed, Vector2 target, Vector2 targetVelocity = default,
            Vector2 gravity = default) : this() =>
            (From, Speed, Target, TargetVelocity, Gravity) = (from, speed, target, targetVelocity, gravity);
    }

    public readonly partial struct Aim2D
    {
        /// <summary>Whether the target can be hit.</summary>
        public bool Found => Outcome == Outcome.Found;
    }
}
