#nullable enable
using System;
using Igra.Native;
using static Igra.Interop;
using static Igra.Native.NativeMethods;

namespace Igra
{
    /// <summary>A generated level. Its border is solid, and all its floor is connected through shared edges.</summary>
    public sealed unsafe class Maze : NativeObject
    {
        /// <summary>Generates a level. A seed with the same size and options gives the same level everywhere.</summary>
        public Maze(ulong seed, int width, int height, MazeOptions? options = null)
        {
            MazeOptions chosen = options ?? MazeOptions.Default;
            IgraMaze handle;
            Check(igra_maze_create(seed, Unsigned(width, nameof(width)), Unsigned(height, nameof(height)),
                (IgraMazeOptions*)&chosen, &handle));
            (Bits, Width, Height) = (handle.bits, width, height);
        }

        /// <summary>Cells in a row.</summary>
        public int Width { get; }

        /// <summary>The number of rows.</summary>
        public int Height { get; }

        /// <summary>A plain struct for Burst jobs. It is valid until this object is disposed.</summary>
        public MazeView View => new MazeView(Handle);

        internal IgraMaze Handle => new IgraMaze { bits = Bits };

        /// <summary>One byte per cell, at y * Width + x: 1 for floor, 0 otherwise.</summary>
        public byte[] Terrain()
        {
            var terrain = new byte[Width * Height];
            Terrain(terrain);
            return terrain;
        }

        /// <summary>Writes the terrain to the caller's buffer.</summary>
        public void Terrain(Span<byte> terrain)
        {
            fixed (byte* to = terrain) Check(View.Terrain(to, terrain.Length, out _));
        }

        private protected override void Destroy(ulong handle) => igra_maze_destroy(new IgraMaze { bits = handle });
    }
}
