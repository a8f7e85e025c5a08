#nullable enable
using System.Runtime.InteropServices;
using static Igra.Native.NativeMethods;
#if UNITY_5_3_OR_NEWER
using UnityEngine;
#else
using System.Numerics;
#endif

namespace Igra
{
    /// <summary>Something that happened to a projectile during a step.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct ProjectileEvent
    {
        /// <summary>The projectile's user value.</summary>
        public readonly ulong User;
        /// <summary>The user value of the collider that it hit, or 0.</summary>
        public readonly ulong ColliderUser;
        /// <summary>The projectile.</summary>
        public readonly int ProjectileId;
        /// <summary>The collider that it hit, or <see cref="IgraLibrary.NoId"/>.</summary>
        public readonly int ColliderId;
        /// <summary>That collider's triangle or part, or <see cref="IgraLibrary.NoId"/>.</summary>
        public readonly int Triangle;
        private readonly uint flags;
        /// <summary>Seconds into the step.</summary>
        public readonly float Time;
        /// <summary>Where it touched, or else where it was.</summary>
        public readonly Vector3 Point;
        /// <summary>The normal of what it hit, or zero.</summary>
        public readonly Vector3 Normal;
        /// <summary>Its velocity just before.</summary>
        public readonly Vector3 Velocity;

        /// <summary>Whether it struck a collider.</summary>
        public bool IsHit => (flags & IGRA_PROJECTILE_EVENT_HIT) != 0;

        /// <summary>Whether it came to rest.</summary>
        public bool Rested => (flags & IGRA_PROJECTILE_EVENT_RESTED) != 0;

        /// <summary>Whether it is gone, having run out of bounces or of time.</summary>
        public bool Removed => (flags & IGRA_PROJECTILE_EVENT_REMOVED) != 0;
    }

    /// <summary>A <see cref="ProjectileEvent"/> in 2D.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct ProjectileEvent2D
    {
        /// <summary>The projectile's user value.</summary>
        public readonly ulong User;
        /// <summary>The user value of the collider that it hit, or 0.</summary>
        public readonly ulong ColliderUser;
        /// <summary>The projectile.</summary>
        public readonly int ProjectileId;
        /// <summary>The collider that it hit, or <see cref="IgraLibrary.NoId"/>.</summary>
        public readonly int ColliderId;
        /// <summary>That collider's triangle or part, or <see cref="IgraLibrary.NoId"/>.</summary>
        public readonly int Part;
        private readonly uint flags;
        /// <summary>Seconds into the step.</summary>
        public readonly float Time;
        /// <summary>Where it touched, or else where it was.</summary>
        public readonly Vector2 Point;
        private readonly float pointZ;
        /// <summary>The normal of what it hit, or zero.</summary>
        public readonly Vector2 Normal;
        private readonly float normalZ;
        /// <summary>Its velocity just before.</summary>
        public readonly Vector2 Velocity;
        private readonly float velocityZ;

        /// <summary>Whether it struck a collider.</summary>
        public bool IsHit => (flags & IGRA_PROJECTILE_EVENT_HIT) != 0;

        /// <summary>Whether it came to rest.</summary>
        public bool Rested => (flags & IGRA_PROJECTILE_EVENT_RESTED) != 0;

        /// <summary>Whether it is gone, having run out of bounces or of time.</summary>
        public bool Removed => (flags & IGRA_PROJECTILE_EVENT_REMOVED) != 0;
    }
}
