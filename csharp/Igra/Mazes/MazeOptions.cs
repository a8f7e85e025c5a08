#nullable enable
using Igra.Native;
using static Igra.Native.NativeMethods;

namespace Igra
{
    /// <summary>A method of generation.</summary>
    public enum MazeKind : uint
    {
        /// <summary>Rooms in the leaves of a quadtree, joined by corridors.</summary>
        Dungeon = IGRA_MAZE_DUNGEON,
        /// <summary>A perfect maze of long, winding passages with few dead ends.</summary>
        Winding = IGRA_MAZE_WINDING,
        /// <summary>A perfect maze by Wilson's method: every possible maze is equally likely.</summary>
        Unbiased = IGRA_MAZE_UNBIASED,
        /// <summary>Natural caverns, joined by tunnels.</summary>
        Caves = IGRA_MAZE_CAVES,
    }

    /// <summary>
    /// How to generate a level. The default is a quadtree dungeon that, from 24 cells a side, is 10% to 80% floor.
    /// Start from <see cref="Default"/>.
    /// </summary>
    public unsafe struct MazeOptions
    {
        private IgraMazeOptions native;

        /// <summary>The defaults.</summary>
        public static MazeOptions Default
        {
            get
            {
                MazeOptions options;
                igra_maze_options_init(&options.native, (uint)sizeof(IgraMazeOptions));
                return options;
            }
        }

        /// <summary>Dungeons: the shortest side of a room, in cells. Default 4.</summary>
        public int MinRoomSize { readonly get => (int)native.min_room_size; set => native.min_room_size = (uint)value; }

        /// <summary>Dungeons: the longest side of a room, in cells. Default 14.</summary>
        public int MaxRoomSize { readonly get => (int)native.max_room_size; set => native.max_room_size = (uint)value; }

        /// <summary>The method of generation. Default Dungeon.</summary>
        public MazeKind Kind { readonly get => (MazeKind)native.kind; set => native.kind = (uint)value; }

        /// <summary>
        /// Dungeons: how many times the area may be split. Fewer splits give fewer rooms. Default 32.
        /// </summary>
        public int MaxDepth { readonly get => (int)native.max_depth; set => native.max_depth = (uint)value; }

        /// <summary>Dungeons and caves: the width of corridors and tunnels, in cells. Default 1.</summary>
        public int CorridorWidth
        {
            readonly get => (int)native.corridor_width;
            set => native.corridor_width = (uint)value;
        }

        /// <summary>
        /// Dungeons: the share, from 0 to 1, of neighbouring rooms that get a corridor which they do not need.
        /// Default 0.15.
        /// </summary>
        public float Loops { readonly get => native.loops; set => native.loops = value; }

        /// <summary>
        /// Perfect mazes: the share, from 0 to 1, of dead ends that are opened into loops. Default 0.
        /// </summary>
        public float Braid { readonly get => native.braid; set => native.braid = value; }

        /// <summary>Caves: the share of rock before smoothing, from 0 to 0.7. Default 0.47.</summary>
        public float CaveFill { readonly get => native.cave_fill; set => native.cave_fill = value; }

        /// <summary>Caves: passes of smoothing, at most 32. Default 5.</summary>
        public int CaveSmoothing
        {
            readonly get => (int)native.cave_smoothing;
            set => native.cave_smoothing = (uint)value;
        }

        /// <summary>The defaults, for one kind of level.</summary>
        public static MazeOptions Of(MazeKind kind)
        {
            MazeOptions options = Default;
            options.Kind = kind;
            return options;
        }
    }
}
