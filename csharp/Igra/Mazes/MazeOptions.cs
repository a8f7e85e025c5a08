#nullable enable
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

    public partial struct MazeOptions
    {
        /// <summary>The defaults, for one kind of level.</summary>
        public static MazeOptions Of(MazeKind kind)
        {
            MazeOptions options = Default;
            options.Kind = kind;
            return options;
        }
    }
}
