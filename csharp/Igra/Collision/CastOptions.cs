#nullable enable

namespace Igra
{
    /// <remarks>Every choice is off by default, so <c>default</c> will do.</remarks>
    public unsafe partial struct CastOptions
    {
        /// <summary>Unity's own rule, which skips back faces and whatever a cast starts inside.</summary>
        public static CastOptions LikeUnity => new CastOptions { SkipBackFaces = true, SkipStartedInside = true };

        /// <summary>Lets <c>default</c> stand for <see cref="Default"/>, which has every choice off.</summary>
        internal static CastOptions* Sized(CastOptions* options)
        {
            options->structSize = sizeof(CastOptions);
            return options;
        }
    }
}
