#nullable enable
using Igra.Native;

namespace Igra
{
    /// <summary>What counts as a hit. The default is the closest, on either face of a triangle.</summary>
    public unsafe struct CastOptions
    {
        private IgraCastOptions native;

        /// <summary>The closest hit. Every choice is off, so <c>default</c> means the same.</summary>
        public static CastOptions Default => default;

        /// <summary>Unity's own rule, which skips back faces and whatever a cast starts inside.</summary>
        public static CastOptions LikeUnity => new CastOptions { SkipBackFaces = true, SkipStartedInside = true };

        /// <summary>Stop at the first hit, as for a line of sight. Only the hit's outcome is set.</summary>
        public bool AnyHit { readonly get => native.any_hit != 0; set => native.any_hit = value ? 1u : 0; }

        /// <summary>Pass through triangles from behind.</summary>
        public bool SkipBackFaces
        {
            readonly get => native.skip_back_faces != 0;
            set => native.skip_back_faces = value ? 1u : 0;
        }

        /// <summary>Pass through whatever the cast starts inside.</summary>
        public bool SkipStartedInside
        {
            readonly get => native.skip_started_inside != 0;
            set => native.skip_started_inside = value ? 1u : 0;
        }

        /// <summary>Meet a world's sensors too.</summary>
        public bool IncludeSensors
        {
            readonly get => native.include_sensors != 0;
            set => native.include_sensors = value ? 1u : 0;
        }

        internal static IgraCastOptions* Sized(CastOptions* options)
        {
            options->native.struct_size = (uint)sizeof(IgraCastOptions);
            return &options->native;
        }
    }
}
