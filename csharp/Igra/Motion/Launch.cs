#nullable enable
#if UNITY_5_3_OR_NEWER
using UnityEngine;
#else
using System.Numerics;
#endif

namespace Igra
{
    /// <summary>A throw.</summary>
    public struct Launch
    {
        /// <summary>Where it starts.</summary>
        public Vector3 Position;
        /// <summary>In units a second.</summary>
        public Vector3 Velocity;
        /// <summary>An acceleration, whose direction is down.</summary>
        public Vector3 Gravity;
        /// <summary>How far below the start the ground is. Negative for ground above it.</summary>
        public float Drop;

        /// <summary>A throw over level ground, unless a drop is given.</summary>
        public Launch(Vector3 position, Vector3 velocity, Vector3 gravity, float drop = 0) =>
            (Position, Velocity, Gravity, Drop) = (position, velocity, gravity, drop);
    }

    /// <summary>Where a throw peaks and lands.</summary>
    public readonly struct Trajectory
    {
        /// <summary>None if there is no gravity, or the ground is above the apex, which is still set.</summary>
        public readonly Outcome Outcome;
        /// <summary>The time of flight.</summary>
        public readonly float Time;
        /// <summary>The distance to the landing, across gravity.</summary>
        public readonly float Range;
        /// <summary>Where it lands.</summary>
        public readonly Vector3 Landing;
        /// <summary>When it is highest: 0 for a throw that does not rise.</summary>
        public readonly float ApexTime;
        /// <summary>How far it rises.</summary>
        public readonly float ApexHeight;
        /// <summary>Where it is highest.</summary>
        public readonly Vector3 Apex;
    }
}
