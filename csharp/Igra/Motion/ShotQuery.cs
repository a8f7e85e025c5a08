#nullable enable
#if UNITY_5_3_OR_NEWER
using UnityEngine;
#else
using System.Numerics;
#endif

namespace Igra
{
    public partial struct ShotQuery
    {
        /// <summary>A shot at a still target without gravity, unless they are given.</summary>
        public ShotQuery(Vector3 from, float speed, Vector3 target, Vector3 targetVelocity = default,
            Vector3 gravity = default) =>
            (From, Speed, Target, TargetVelocity, Gravity) = (from, speed, target, targetVelocity, gravity);
    }

    public readonly partial struct Aim
    {
        /// <summary>Whether the target can be hit.</summary>
        public bool Found => Outcome == Outcome.Found;
    }
}
