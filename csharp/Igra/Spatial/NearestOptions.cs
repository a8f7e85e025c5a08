#nullable enable
using Igra.Native;
using static Igra.Native.NativeMethods;

namespace Igra
{
    /// <summary>What a whole batch of nearest queries may find. Start from <see cref="Default"/>.</summary>
    public unsafe struct NearestOptions
    {
        private IgraNearestOptions native;

        /// <summary>Any layer, any distance and nothing ignored.</summary>
        public static NearestOptions Default
        {
            get
            {
                NearestOptions options;
                igra_nearest_options_init(&options.native, (uint)sizeof(IgraNearestOptions));
                return options;
            }
        }

        /// <summary>Finds items that share a bit with this.</summary>
        public uint Layers { readonly get => native.layers; set => native.layers = value; }

        /// <summary>Inclusive, and may be infinite.</summary>
        public float MaxDistance { readonly get => native.max_distance; set => native.max_distance = value; }

        /// <summary>Query i leaves out id i, for asking a tree about its own items.</summary>
        public bool IgnoreSelf
        {
            readonly get => native.ignore_self != 0;
            set => native.ignore_self = value ? 1u : 0u;
        }
    }
}
