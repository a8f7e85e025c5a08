#nullable enable
using Igra.Native;
using static Igra.Native.NativeMethods;

namespace Igra
{
    /// <summary>A <see cref="Maze"/>'s queries for Burst jobs: pointers in, a status out, and no exceptions.</summary>
    public readonly unsafe struct MazeView
    {
        private readonly IgraMaze handle;

        internal MazeView(IgraMaze handle) => this.handle = handle;

        /// <inheritdoc cref="Maze.Terrain()"/>
        public Status Terrain(byte* terrain, int capacity, out int needed)
        {
            uint size = 0;
            int status = igra_maze_terrain(handle, terrain, Interop.Capacity(capacity), &size);
            needed = (int)size;
            return (Status)status;
        }
    }
}
