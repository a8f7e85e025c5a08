#nullable enable

namespace Igra
{
    /// <summary>A box that a ray meets.</summary>
    public struct BoxHit
    {
        /// <summary>The item.</summary>
        public int Id;
        /// <summary>Where the ray enters it, in world units; 0 if it starts inside.</summary>
        public float Distance;
    }
}
