#nullable enable
using System;
using System.Collections.Generic;
using Igra.Native;
using static Igra.Interop;
using static Igra.Native.NativeMethods;

namespace Igra
{
    /// <summary>
    /// A match-3 board and the game on it. Row 0 is the top, and pieces fall towards greater y. After each change,
    /// <see cref="Events"/> is enough to animate it.
    /// </summary>
    public sealed unsafe class Match3Board : NativeObject<Match3BoardView>, IRollbackObject
    {
        private Match3Event[] events = new Match3Event[256];

        /// <summary>
        /// Deals a board with no match and at least one move. A level may give a square for each cell in reading
        /// order, a spawn weight for each colour, and goals.
        /// </summary>
        public Match3Board(ulong seed, int width, int height, Match3Options? options = null,
            ReadOnlySpan<Match3Goal> goals = default, ReadOnlySpan<int> weights = default,
            ReadOnlySpan<Match3Square> layout = default)
        {
            Match3Options chosen = options ?? Match3Options.Default;
            IgraMatch3 handle;
            fixed (Match3Square* squares = layout.Pinnable())
            fixed (int* shares = weights.Pinnable())
            fixed (Match3Goal* aims = goals.Pinnable())
            {
                Check(igra_match3_create_level(seed, Unsigned(width, nameof(width)), Unsigned(height, nameof(height)),
                    squares, layout.Length, shares, weights.Length, aims, goals.Length, &chosen, out handle));
            }
            (Bits, Width, Height) = (handle.bits, width, height);
        }

        private Match3Board(ReadOnlySpan<byte> bytes)
        {
            IgraMatch3 handle;
            fixed (byte* from = bytes.Pinnable()) Check(igra_match3_load(from, bytes.Length, out handle));
            Bits = handle.bits;
            Refresh();
        }

        /// <summary>Cells in a row.</summary>
        public int Width { get; private set; }

        /// <summary>The number of rows.</summary>
        public int Height { get; private set; }

        /// <summary>The points so far.</summary>
        public ulong Score => Info.Score;

        /// <summary>The swaps that remain, or -1 with no limit.</summary>
        public int MovesLeft => Info.MovesLeft;

        /// <summary>How the game stands.</summary>
        public Match3State State => Info.State;

        /// <summary>The board's size and standing.</summary>
        public Match3Info Info
        {
            get
            {
                Check(View.Info(out Match3Info info));
                return info;
            }
        }

        /// <summary>What the last change did, in order. It is valid until the next change.</summary>
        public ReadOnlySpan<Match3Event> Events
        {
            get
            {
                for (int needed; ; events = new Match3Event[2 * needed])
                {
                    fixed (Match3Event* to = events)
                        if (Fits(View.Events(to, events.Length, out needed))) return events.AsSpan(0, needed);
                }
            }
        }

        internal new Match3BoardView View => new Match3BoardView(Handle);

        private protected override Match3BoardView LendView() => View;

        private IgraMatch3 Handle => new IgraMatch3 { bits = Bits };

        /// <summary>What a cell holds. Outside the board there are holes.</summary>
        public Match3Square this[int x, int y]
        {
            get
            {
                Check(igra_match3_square(Handle, x, y, out Match3Square square));
                return square;
            }
        }

        /// <inheritdoc cref="this[int, int]"/>
        public Match3Square this[Cell cell] => this[cell.X, cell.Y];

        /// <summary>
        /// Deals a level drawn as text, a row to a line, where spaces are ignored; or on one line, with spaces
        /// between its rows. <see cref="Match3Square.Parse"/> lists the characters.
        /// </summary>
        public static Match3Board FromLayout(ulong seed, string layout, Match3Options? options = null,
            ReadOnlySpan<Match3Goal> goals = default, ReadOnlySpan<int> weights = default)
        {
            string[] lines = layout.Trim().Split('\r', '\n');
            string[] rows = lines.Length == 1 ? lines[0].Split()
                : Array.ConvertAll(lines, line => string.Concat(line.Split()));
            rows = Array.FindAll(rows, row => row.Length > 0);
            int width = rows.Length == 0 ? 0 : rows[0].Length, odd = Array.FindIndex(rows, row => row.Length != width);
            if (odd >= 0) throw new FormatException($"Row {odd + 1} has {rows[odd].Length} cells, not {width}.");
            Match3Square[] squares = Array.ConvertAll(string.Concat(rows).ToCharArray(), Match3Square.Parse);
            return new Match3Board(seed, width, rows.Length, options, goals, weights, squares);
        }

        /// <summary>Makes a board from what <see cref="Save"/> gave.</summary>
        public static Match3Board Load(ReadOnlySpan<byte> bytes) => new Match3Board(bytes);

        /// <summary>The board with its rules and random state, but not its undo history.</summary>
        public byte[] Save() => Saved();

        /// <summary>Swaps two neighbours and plays out the cascade. Gives false if that is not a legal move.</summary>
        public bool Swap(Cell from, Cell to)
        {
            Check(View.Swap(from, to, out bool played));
            return played;
        }

        /// <inheritdoc cref="Swap(Cell, Cell)"/>
        public bool Swap(Match3Move move) => Swap(move.From, move.To);

        /// <summary>The swap whose first clearing does most for the goals, then for the score, or null.</summary>
        public Match3Move? Hint()
        {
            Check(View.Hint(out Match3Move hint, out bool found));
            return found ? hint : (Match3Move?)null;
        }

        /// <summary>Replaces the list with every legal swap, in reading order.</summary>
        public void GetLegalMoves(List<Match3Move> moves)
        {
            for (var list = new ListFill<Match3Move>(moves); list.Continues; list.Finish(Fits(list.Status)))
            {
                fixed (Match3Move* to = list.Room) list.Status = View.LegalMoves(to, list.Room.Length, out list.Needed);
            }
        }

        /// <summary>Replaces the list with the goals and their progress.</summary>
        public void GetGoals(List<Match3Goal> goals)
        {
            for (var list = new ListFill<Match3Goal>(goals); list.Continues; list.Finish(Fits(list.Status)))
            {
                fixed (Match3Goal* to = list.Room) list.Status = View.Goals(to, list.Room.Length, out list.Needed);
            }
        }

        /// <summary>Replaces the list with every square, at y * Width + x.</summary>
        public void GetSquares(List<Match3Square> squares)
        {
            for (var list = new ListFill<Match3Square>(squares); list.Continues; list.Finish(Fits(list.Status)))
            {
                fixed (Match3Square* to = list.Room) list.Status = View.Squares(to, list.Room.Length, out list.Needed);
            }
        }

        /// <summary>Strikes cells as a blast does, and plays out the cascade. It costs no move.</summary>
        public void ClearCells(ReadOnlySpan<Cell> cells)
        {
            fixed (Cell* at = cells.Pinnable())
                Check(igra_match3_clear_cells(Handle, at, cells.Length));
        }

        /// <inheritdoc cref="ClearCells"/>
        public void ClearCell(Cell cell) => ClearCells(new ReadOnlySpan<Cell>(&cell, 1));

        /// <summary>
        /// Replaces what cells hold, layers included, and plays out any cascade. It costs no move. To keep a cell's
        /// ice, change the square that it has.
        /// </summary>
        public void SetCells(ReadOnlySpan<Cell> cells, ReadOnlySpan<Match3Square> squares)
        {
            RequireLength(squares.Length, cells.Length, nameof(squares));
            fixed (Cell* at = cells.Pinnable())
            fixed (Match3Square* from = squares.Pinnable())
                Check(igra_match3_set_cells(Handle, at, from, cells.Length));
        }

        /// <inheritdoc cref="SetCells"/>
        public void SetCell(Cell cell, Match3Square square) =>
            SetCells(new ReadOnlySpan<Cell>(&cell, 1), new ReadOnlySpan<Match3Square>(&square, 1));

        /// <summary>Raises the move limit, which lets a lost game go on. Undo does not take it back.</summary>
        public void AddMoves(int moves) => Check(igra_match3_add_moves(Handle, Unsigned(moves, nameof(moves))));

        /// <summary>Rearranges the pieces to have no match and a move.</summary>
        public void Shuffle() => Check(igra_match3_shuffle(Handle));

        /// <summary>Takes back the last change, or gives false. It leaves no events, so redraw the board.</summary>
        public bool Undo()
        {
            Check(igra_match3_undo(Handle, out int undone));
            return undone != 0;
        }

        /// <summary>
        /// Plays a game from this position for each result. Skill is the share of moves that follow the hint; the
        /// others are random.
        /// </summary>
        public void Playthroughs(ulong seed, Span<Match3Playthrough> results, float skill = 0.5f, int maxMoves = 200)
        {
            fixed (Match3Playthrough* to = results)
            {
                Check(igra_match3_playthroughs(Handle, seed, skill, Unsigned(maxMoves, nameof(maxMoves)),
                    results.Length, to));
            }
        }

        /// <summary>Becomes the same as another. It takes the undo history too.</summary>
        public void CopyFrom(Match3Board source) =>
            Copied(igra_match3_copy(Handle, new IgraMatch3 { bits = BitsOf(source) }), source);

        /// <inheritdoc/>
        public ulong Hash() => Hashed(igra_match3_hash(Handle, out ulong hash), hash);

        internal override void Refresh()
        {
            Match3Info info = Info;
            (Width, Height) = (info.Width, info.Height);
        }

        private protected override Status SaveTo(byte* bytes, int capacity, out int needed) =>
            igra_match3_save(Handle, bytes, capacity, out needed);

        private protected override void Destroy(ulong handle) => igra_match3_destroy(new IgraMatch3 { bits = handle });
    }
}
