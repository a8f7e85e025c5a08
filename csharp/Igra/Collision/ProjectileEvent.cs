#nullable enable
using static Igra.Native.NativeMethods;

namespace Igra
{
    public readonly partial struct ProjectileEvent
    {
        /// <summary>Whether it struck a collider.</summary>
        public bool IsHit => (flags & IGRA_PROJECTILE_EVENT_HIT) != 0;

        /// <summary>Whether it came to rest.</summary>
        public bool Rested => (flags & IGRA_PROJECTILE_EVENT_RESTED) != 0;

        /// <summary>Whether it is gone, having run out of bounces or of time.</summary>
        public bool Removed => (flags & IGRA_PROJECTILE_EVENT_REMOVED) != 0;
    }

    public readonly partial struct ProjectileEvent2D
    {
        /// <summary>Whether it struck a collider.</summary>
        public bool IsHit => (flags & IGRA_PROJECTILE_EVENT_HIT) != 0;

        /// <summary>Whether it came to rest.</summary>
        public bool Rested => (flags & IGRA_PROJECTILE_EVENT_RESTED) != 0;

        /// <summary>Whether it is gone, having run out of bounces or of time.</summary>
        public bool Removed => (flags & IGRA_PROJECTILE_EVENT_REMOVED) != 0;
    }
}
