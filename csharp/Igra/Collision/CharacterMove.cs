#nullable enable
using static Igra.Native.NativeMethods;

namespace Igra
{
    public readonly partial struct CharacterMove
    {
        /// <summary>Whether it stands on ground that is not too steep.</summary>
        public bool IsGrounded => (flags & IGRA_CHARACTER_GROUNDED) != 0;

        /// <summary>Whether a wall or a steep slope turned it aside.</summary>
        public bool HitWall => (flags & IGRA_CHARACTER_HIT_WALL) != 0;

        /// <summary>Whether something stopped its rise.</summary>
        public bool HitCeiling => (flags & IGRA_CHARACTER_HIT_CEILING) != 0;
    }

    public readonly partial struct CharacterMove2D
    {
        /// <summary>Whether it stands on ground that is not too steep.</summary>
        public bool IsGrounded => (flags & IGRA_CHARACTER_GROUNDED) != 0;

        /// <summary>Whether a wall or a steep slope turned it aside.</summary>
        public bool HitWall => (flags & IGRA_CHARACTER_HIT_WALL) != 0;

        /// <summary>Whether something stopped its rise.</summary>
        public bool HitCeiling => (flags & IGRA_CHARACTER_HIT_CEILING) != 0;
    }
}
