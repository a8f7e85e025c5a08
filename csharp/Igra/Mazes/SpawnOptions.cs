#nullable enable
using Igra.Native;
using static Igra.Native.NativeMethods;

namespace Igra
{
    /// <summary>
    /// Where spawn points may lie. They never lie on a door, the entrance or the exit. Start from <see
    /// cref="Default"/>.
    /// </summary>
    public unsafe struct SpawnOptions
    {
        private IgraSpawnOptions native;

        /// <summary>The defaults.</summary>
        public static SpawnOptions Default
        {
            get
            {
                SpawnOptions options;
                igra_spawn_options_init(&options.native, (uint)sizeof(IgraSpawnOptions));
                return options;
            }
        }

        /// <summary>The least distance between two points, in cells, in a straight line. Default 4.</summary>
        public int Spacing { readonly get => (int)native.spacing; set => native.spacing = (uint)value; }

        /// <summary>The fewest steps from the entrance to a point. Default 0.</summary>
        public int EntranceDistance
        {
            readonly get => (int)native.entrance_distance;
            set => native.entrance_distance = (uint)value;
        }

        /// <summary>Whether to keep out of the corridors of a level that has rooms or caverns. Default true.</summary>
        public bool RoomsOnly { readonly get => native.rooms_only != 0; set => native.rooms_only = value ? 1u : 0u; }
    }
}
