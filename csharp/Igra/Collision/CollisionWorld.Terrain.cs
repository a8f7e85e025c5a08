#nullable enable
using System;
using static Igra.Interop;

namespace Igra
{
    public sealed unsafe partial class CollisionWorld
    {
        /// <summary>
        /// Changes some samples of a collider's heightfield, from sample (x, z) on. The heights go row by row, and
        /// <paramref name="solid"/> has a value for each cell between them. Either may be empty, to keep those.
        /// </summary>
        public void EditHeightfield(int id, int x, int z, int columns, int rows, ReadOnlySpan<float> heights,
            ReadOnlySpan<bool> solid = default)
        {
            RequireSamples(x, z, columns, rows);
            if (!heights.IsEmpty) RequireLength(heights.Length, (long)columns * rows, nameof(heights));
            if (!solid.IsEmpty)
                RequireLength(solid.Length, Math.Max(columns - 1L, 0) * Math.Max(rows - 1L, 0), nameof(solid));
            fixed (float* samples = heights.Pinnable())
            fixed (bool* cells = solid.Pinnable())
                Check(View.EditHeightfield(id, x, z, columns, rows, samples, (byte*)cells));
        }

        /// <summary>Changes heights from an array indexed [z, x], as Unity's SetHeights does.</summary>
        public void EditHeightfield(int id, int x, int z, float[,] heights)
        {
            fixed (float* samples = heights)
                EditHeightfield(id, x, z, heights.GetLength(1), heights.GetLength(0), new Span<float>(samples, heights.Length));
        }

        /// <summary>Writes some samples of a collider's heightfield, row by row and unscaled.</summary>
        public void ReadHeightfield(int id, int x, int z, int columns, int rows, Span<float> heights)
        {
            RequireSamples(x, z, columns, rows);
            RequireRoom(heights.Length, (long)columns * rows, nameof(heights));
            fixed (float* samples = heights) Check(View.ReadHeightfield(id, x, z, columns, rows, samples));
        }

        private static void RequireSamples(int x, int z, int columns, int rows)
        {
            Unsigned(x, nameof(x));
            Unsigned(z, nameof(z));
            Unsigned(columns, nameof(columns));
            Unsigned(rows, nameof(rows));
        }
    }
}
