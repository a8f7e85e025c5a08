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

        /// <summary>Whether it has come down on ground that is too steep to stand on.</summary>
        public bool IsOnSteep => (flags & IGRA_CHARACTER_ON_STEEP) != 0;
    }

    public readonly partial struct CharacterMove2D
    {
        /// <summary>Whether it stands on ground that is not too steep.</summary>
        public bool IsGrounded => (flags & IGRA_CHARACTER_GROUNDED) != 0;

        /// <summary>Whether a wall or a steep slope turned it aside.</summary>
        public bool HitWall => (flags & IGRA_CHARACTER_HIT_WALL) != 0;

        /// <summary>Whether something stopped its rise.</summary>
        public bool HitCeiling => (flags & IGRA_CHARACTER_HIT_CEILING) != 0;

        /// <summary>Whether it has come down on ground that is too steep to stand on.</summary>
        public bool IsOnSteep => (flags & IGRA_CHARACTER_ON_STEEP) != 0;
    }

    public readonly partial struct CharacterTouch
    {
        /// <summary>Whether it stood on it.</summary>
        public bool IsGround => flags == IGRA_CHARACTER_GROUNDED;

        /// <summary>Whether it was turned aside by it, or pushed.</summary>
        public bool IsWall => flags == IGRA_CHARACTER_HIT_WALL;

        /// <summary>Whether it stopped its rise.</summary>
        public bool IsCeiling => flags == IGRA_CHARACTER_HIT_CEILING;

        /// <summary>Whether it came down on it, and found it too steep to stand on.</summary>
        public bool IsSteep => flags == IGRA_CHARACTER_ON_STEEP;
    }
}
