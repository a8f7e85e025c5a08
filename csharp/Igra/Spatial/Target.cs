#nullable enable
#if UNITY_5_3_OR_NEWER
using UnityEngine;
#else
using System.Numerics;
#endif

namespace Igra
{
    /// <summary>What a seeker has chosen. The default is no target.</summary>
    public struct Target
    {
        /// <summary>Found, none, or invalid where the seeker was.</summary>
        public Outcome Outcome;
        /// <summary>The target's id, if one was found.</summary>
        public int Id;
        /// <summary>Where the target is; z is 0 in 2D.</summary>
        public Vector3 Position;
        /// <summary>The square of its distance from the seeker.</summary>
        public float DistanceSquared;

        /// <summary>Whether there is a target.</summary>
        public readonly bool Found => Outcome == Outcome.Found;
    }
}
