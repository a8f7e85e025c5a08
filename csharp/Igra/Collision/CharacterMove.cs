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
    /// <summary>Where a character's move ended.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct CharacterMove
    {
        /// <summary>The collider's new position.</summary>
        public readonly Vector3 Position;
        private readonly uint flags;
        /// <summary>The normal of the ground, or zero in the air.</summary>
        public readonly Vector3 GroundNormal;
        /// <summary>The collider that it stands on, or <see cref="IgraLibrary.NoId"/>.</summary>
        public readonly int Ground;
        /// <summary>The normal of the last wall that it met, or zero.</summary>
        public readonly Vector3 WallNormal;
        /// <summary>That wall's collider, or <see cref="IgraLibrary.NoId"/>.</summary>
        public readonly int Wall;

        /// <summary>Whether it stands on ground that is not too steep.</summary>
        public bool IsGrounded => (flags & IGRA_CHARACTER_GROUNDED) != 0;

        /// <summary>Whether a wall or a steep slope turned it aside.</summary>
        public bool HitWall => (flags & IGRA_CHARACTER_HIT_WALL) != 0;

        /// <summary>Whether something stopped its rise.</summary>
        public bool HitCeiling => (flags & IGRA_CHARACTER_HIT_CEILING) != 0;
    }

    /// <summary>A <see cref="CharacterMove"/> in 2D.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct CharacterMove2D
    {
        /// <summary>The collider's new position.</summary>
        public readonly Vector2 Position;
        private readonly float positionZ;
        private readonly uint flags;
        /// <summary>The normal of the ground, or zero in the air.</summary>
        public readonly Vector2 GroundNormal;
        private readonly float groundNormalZ;
        /// <summary>The collider that it stands on, or <see cref="IgraLibrary.NoId"/>.</summary>
        public readonly int Ground;
        /// <summary>The normal of the last wall that it met, or zero.</summary>
        public readonly Vector2 WallNormal;
        private readonly float wallNormalZ;
        /// <summary>That wall's collider, or <see cref="IgraLibrary.NoId"/>.</summary>
        public readonly int Wall;

        /// <summary>Whether it stands on ground that is not too steep.</summary>
        public bool IsGrounded => (flags & IGRA_CHARACTER_GROUNDED) != 0;

        /// <summary>Whether a wall or a steep slope turned it aside.</summary>
        public bool HitWall => (flags & IGRA_CHARACTER_HIT_WALL) != 0;

        /// <summary>Whether something stopped its rise.</summary>
        public bool HitCeiling => (flags & IGRA_CHARACTER_HIT_CEILING) != 0;
    }
}
