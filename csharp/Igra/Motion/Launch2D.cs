#nullable enable
using System.Runtime.InteropServices;
#if UNITY_5_3_OR_NEWER
using UnityEngine;
#else
using System.Numerics;
#endif

namespace Igra
{
    /// <summary>A <see cref="Launch"/> in 2D.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Launch2D
    {
        /// <summary>Where it starts.</summary>
        public Vector2 Position;
        private readonly float positionZ;
        /// <summary>In units a second.</summary>
        public Vector2 Velocity;
        private readonly float velocityZ;
        /// <summary>An acceleration, whose direction is down.</summary>
        public Vector2 Gravity;
        private readonly float gravityZ;
        /// <summary>How far below the start the ground is. Negative for ground above it.</summary>
        public float Drop;

        /// <summary>A throw over level ground, unless a drop is given.</summary>
        public Launch2D(Vector2 position, Vector2 velocity, Vector2 gravity, float drop = 0) : this() =>
            (Position, Velocity, Gravity, Drop) = (position, velocity, gravity, drop);
    }

    /// <summary>A <see cref="Trajectory"/> in 2D.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Trajectory2D
    {
        /// <summary>None if there is no gravity, or the ground is above the apex, which is still set.</summary>
        public readonly Outcome Outcome;
        /// <summary>The time of flight.</summary>
        public readonly float Time;
        /// <summary>The distance to the landing, across gravity.</summary>
        public readonly float Range;
        /// <summary>Where it lands.</summary>
        public readonly Vector2 Landing;
        private readonly float landingZ;
        /// <summary>When it is highest: 0 for a throw that does not rise.</summary>
        public readonly float ApexTime;
        /// <summary>How far it rises.</summary>
        public readonly float ApexHeight;
        /// <summary>Where it is highest.</summary>
        public readonly Vector2 Apex;
        private readonly float apexZ;
    }
}
