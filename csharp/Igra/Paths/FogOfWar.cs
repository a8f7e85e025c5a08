#nullable enable
using System;
using Igra.Native;
using static Igra.Interop;
using static Igra.Native.NativeMethods;

namespace Igra
{
    /// <summary>What a team knows of a cell.</summary>
    public enum CellVisibility : byte
    {
        /// <summary>It has never seen it.</summary>
        Hidden = (byte)IGRA_VISIBILITY_HIDDEN,
        /// <summary>It has seen it, but does not now.</summary>
        Explored = (byte)IGRA_VISIBILITY_EXPLORED,
        /// <summary>It sees it now.</summary>
        Visible = (byte)IGRA_VISIBILITY_VISIBLE,
    }

    /// <summary>What each team sees of a grid now, and what it has explored.</summary>
    public sealed unsafe class FogOfWar : NativeObject<FogOfWarView>, IRollbackObject
    {
        /// <summary>Makes fog over all of a grid, for teams that are numbered from 0.</summary>
        public FogOfWar(PathGrid grid, int teams = 1, in SightOptions? options = null)
        {
            Grid = grid ?? throw new ArgumentNullException(nameof(grid));
            SightOptions copy;
            Check(igra_fog_create(grid.Handle, Unsigned(teams, nameof(teams)), SightOptions.Address(options, &copy),
                out IgraFog handle));
            Bits = handle.bits;
        }

        private FogOfWar(PathGrid grid, ReadOnlySpan<byte> bytes)
        {
            Grid = grid ?? throw new ArgumentNullException(nameof(grid));
            IgraFog handle;
            fixed (byte* from = bytes.Pinnable()) Check(igra_fog_load(from, bytes.Length, out handle));
            Bits = handle.bits;
        }

        /// <summary>The grid that the fog covers.</summary>
        public PathGrid Grid { get; }

        /// <summary>The number of teams.</summary>
        public int TeamCount => Info().TeamCount;

        internal new FogOfWarView View => new FogOfWarView(Handle, Grid.Handle);

        private protected override FogOfWarView LendView()
        {
            Grid.Pin();
            return View;
        }

        private IgraFog Handle => new IgraFog { bits = Bits };

        /// <summary>What a team knows of a cell. One off the grid is hidden.</summary>
        public CellVisibility this[int team, Cell cell]
        {
            get
            {
                CellVisibility known;
                Check(View.GetVisibility(team, &cell, 1, &known));
                return known;
            }
        }

        /// <summary>Makes a fog from what <see cref="Save"/> gave, over a grid of the same size.</summary>
        public static FogOfWar Load(PathGrid grid, ReadOnlySpan<byte> bytes)
        {
            var fog = new FogOfWar(grid, bytes);
            FogInfo info = fog.Info();
            if (info.Width == grid.Width && info.Height == grid.Height) return fog;
            fog.Dispose();
            throw new ArgumentException($"The fog was saved for a grid of {info.Width} x {info.Height}.", nameof(grid));
        }

        /// <summary>
        /// Takes all the viewers that there are now, and returns how many had to look again: those that differ from
        /// the one at their place in the last update, and those near an edit of the grid.
        /// </summary>
        public int Update(ReadOnlySpan<Viewer> viewers)
        {
            int looked;
            fixed (Viewer* from = viewers.Pinnable()) Check(View.Update(from, viewers.Length, out looked));
            return looked;
        }

        /// <summary>Writes what a team knows of each cell.</summary>
        public void GetVisibility(int team, ReadOnlySpan<Cell> cells, Span<CellVisibility> visibilities)
        {
            RequireRoom(visibilities.Length, cells.Length, nameof(visibilities));
            fixed (Cell* from = cells.Pinnable())
            fixed (CellVisibility* to = visibilities)
                Check(View.GetVisibility(team, from, cells.Length, to));
        }

        /// <summary>
        /// Sets a bit for each cell that a team knows at least so well. Cell i = y * Width + x is bit i % 8 of byte
        /// i / 8.
        /// </summary>
        public void GetBits(int team, CellVisibility least, Span<byte> bytes)
        {
            fixed (byte* to = bytes) Check(View.GetBits(team, least, to, bytes.Length, out _));
        }

        /// <summary>Writes a byte for each cell, at y * Width + x, as for a texture of one channel.</summary>
        public void GetTexture(int team, Span<byte> bytes, byte hidden = 0, byte explored = 128, byte visible = 255)
        {
            fixed (byte* to = bytes) Check(View.GetTexture(team, hidden, explored, visible, to, bytes.Length, out _));
        }

        /// <summary>Makes a team forget all but what it sees now.</summary>
        public void Forget(int team) => Check(igra_fog_forget(Handle, team));

        /// <summary>Makes this fog the same as another.</summary>
        public void CopyFrom(FogOfWar source)
        {
            Check(igra_fog_copy(Handle, (source ?? throw new ArgumentNullException(nameof(source))).Handle));
            GC.KeepAlive(source);
        }

        /// <summary>The options, the viewers and what each team knows, as bytes that load on any machine.</summary>
        public byte[] Save() => Saved();

        /// <inheritdoc/>
        public ulong Hash() => Hashed(igra_fog_hash(Handle, out ulong hash), hash);

        private protected override Status SaveTo(byte* bytes, int capacity, out int needed) =>
            igra_fog_save(Handle, bytes, capacity, out needed);

        private protected override void Destroy(ulong handle) => igra_fog_destroy(new IgraFog { bits = handle });

        private FogInfo Info()
        {
            Check(igra_fog_info(Handle, out FogInfo info));
            return info;
        }
    }

    /// <summary>A <see cref="FogOfWar"/> for Burst jobs: pointers in, a status out, and no exceptions.</summary>
    public readonly unsafe struct FogOfWarView
    {
        private readonly IgraFog handle;
        private readonly IgraGrid grid;

        internal FogOfWarView(IgraFog handle, IgraGrid grid) => (this.handle, this.grid) = (handle, grid);

        /// <inheritdoc cref="FogOfWar.Update"/>
        public Status Update(Viewer* viewers, int count, out int looked) =>
            igra_fog_update(handle, grid, viewers, count, out looked);

        /// <inheritdoc cref="FogOfWar.GetVisibility"/>
        public Status GetVisibility(int team, Cell* cells, int count, CellVisibility* visibilities) =>
            igra_fog_visibility(handle, team, cells, count, (byte*)visibilities);

        /// <inheritdoc cref="FogOfWar.GetBits"/>
        public Status GetBits(int team, CellVisibility least, byte* bytes, int capacity, out int needed) =>
            igra_fog_bits(handle, team, (int)least, bytes, capacity, out needed);

        /// <inheritdoc cref="FogOfWar.GetTexture"/>
        public Status GetTexture(int team, byte hidden, byte explored, byte visible, byte* bytes, int capacity,
            out int needed) =>
            igra_fog_texture(handle, team, hidden, explored, visible, bytes, capacity, out needed);
    }
}
