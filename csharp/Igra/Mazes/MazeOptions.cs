#nullable enable
using Igra.Native;
using static Igra.Native.NativeMethods;

namespace Igra
{
    /// <summary>How to generate a level. Start from <see cref="Default"/>.</summary>
    public unsafe struct MazeOptions
    {
        private IgraMazeOptions native;

        /// <summary>A quadtree dungeon.</summary>
        public static MazeOptions Default
        {
            get
            {
                MazeOptions options;
                igra_maze_options_init(&options.native, (uint)sizeof(IgraMazeOptions));
                return options;
            }
        }

        /// <summary>The shortest side of a room, in cells.</summary>
        public int MinRoomSize { readonly get => (int)native.min_room_size; set => native.min_room_size = (uint)value; }

        /// <summary>The longest side of a room, in cells.</summary>
        public int MaxRoomSize { readonly get => (int)native.max_room_size; set => native.max_room_size = (uint)value; }
    }
}
