#nullable enable

namespace Igra
{
    public partial struct Viewer
    {
        /// <summary>A viewer that sees all round.</summary>
        public Viewer(Cell cell, int radius, int team = 0) : this() => (Cell, Radius, Team) = (cell, radius, team);
    }

    public unsafe partial struct SightOptions
    {
        /// <summary>Whether a terrain byte blocks sight. By default only 0 does.</summary>
        public readonly bool IsOpaque(byte terrain) => opaque[terrain] != 0;

        /// <summary>Sets whether a terrain byte blocks sight, whatever it does to walking.</summary>
        public void SetOpaque(byte terrain, bool isOpaque = true) => opaque[terrain] = (byte)(isOpaque ? 1 : 0);

        /// <summary>The options as views take them: in <paramref name="copy"/>, or null for the defaults.</summary>
        internal static SightOptions* Address(in SightOptions? options, SightOptions* copy)
        {
            if (!options.HasValue) return null;
            *copy = options.GetValueOrDefault();
            return copy;
        }
    }
}
