#nullable enable
using System;

namespace Igra
{
    /// <remarks>Every choice is off by default, so <c>default</c> will do.</remarks>
    public unsafe partial struct CastOptions
    {
        /// <summary>Unity's own rule, which skips back faces and whatever a cast starts inside.</summary>
        public static CastOptions LikeUnity => new CastOptions { SkipBackFaces = true, SkipStartedInside = true };

        /// <summary>
        /// The same options with these as the colliders and groups, up to 16, that every query passes through.
        /// </summary>
        public readonly CastOptions Ignoring(ReadOnlySpan<int> ignored)
        {
            const int Most = 16;
            if (ignored.Length > Most)
                throw new ArgumentException($"Has {ignored.Length} elements, past {Most}: use a group.", nameof(ignored));
            CastOptions options = this;
            ignored.CopyTo(new Span<int>(options.ignored, Most));
            options.ignoredCount = ignored.Length;
            return options;
        }

        /// <summary>Lets <c>default</c> stand for <see cref="Default"/>, which has every choice off.</summary>
        internal static CastOptions* Sized(CastOptions* options)
        {
            options->structSize = sizeof(CastOptions);
            return options;
        }
    }
}
