using System;
using System.Collections.Generic;

namespace Igra.Benchmarks
{
    /// <summary>
    /// Igra's default rules as a game would write them in plain C#: a grid of structs, lists that are reused, the
    /// same events, a copy for undo and a search for a move afterwards. It makes no garbage, and it leaves out
    /// blockers, goals, combos and shuffles, which the recorded games do not need.
    /// </summary>
    internal sealed class PlainBoard
    {
        private const int NoColor = -1, Colors = 6, UndoDepth = 16;

        private static readonly Piece Empty = new Piece { Id = IgraLibrary.NoId, Color = NoColor };

        private readonly int size;
        private readonly Piece[,] grid;
        private readonly Piece[][,] history = new Piece[UndoDepth][,];
        private readonly bool[,] isStruck;
        private readonly List<Cell> struck = new List<Cell>();
        private readonly List<Match> matches = new List<Match>();
        private ulong random;
        private int nextId, step, moves;

        /// <summary>Starts from Igra's board, which was dealt from a full layout with this seed.</summary>
        public PlainBoard(Match3Board board, ulong seed)
        {
            size = board.Width;
            (grid, isStruck, random) = (new Piece[size, size], new bool[size, size], seed + 1);
            for (int slot = 0; slot < UndoDepth; slot++) history[slot] = new Piece[size, size];
            for (int y = 0; y < size; y++)
                for (int x = 0; x < size; x++) grid[x, y] = NewPiece(board[x, y].Color, Match3Bonus.None);
            // Igra draws once to seed its generator, and once to deal.
            DrawColor();
            DrawColor();
        }

        public List<Match3Event> Events { get; } = new List<Match3Event>(1024);

        public bool IsStuck { get; private set; }

        public bool Swap(Cell from, Cell to)
        {
            Events.Clear();
            if (!IsLegal(from.X, from.Y, to.X, to.Y)) return false;
            Array.Copy(grid, history[moves++ % UndoDepth], grid.Length);
            step = 0;
            Emit(Match3EventKind.Swapped, grid[from.X, from.Y], from, to);
            Emit(Match3EventKind.Swapped, grid[to.X, to.Y], to, from);
            Exchange(from.X, from.Y, to.X, to.Y);
            step++;
            FindMatches(to, from);
            for (int wave = 0; matches.Count > 0; wave++)
            {
                Clear(wave);
                Refill();
                FindMatches(null, null);
            }
            IsStuck = !HasMove();
            return true;
        }

        private int ColorAt(int x, int y) =>
            x >= 0 && y >= 0 && x < size && y < size ? grid[x, y].Color : NoColor;

        private int Run(int x, int y, int dx, int dy)
        {
            int color = ColorAt(x, y), length = 0;
            while (color != NoColor && ColorAt(x += dx, y += dy) == color) length++;
            return length;
        }

        private bool IsInLine(int x, int y) =>
            Run(x, y, -1, 0) + Run(x, y, 1, 0) >= 2 || Run(x, y, 0, -1) + Run(x, y, 0, 1) >= 2;

        private void Exchange(int x, int y, int toX, int toY) =>
            (grid[x, y], grid[toX, toY]) = (grid[toX, toY], grid[x, y]);

        private bool IsLegal(int x, int y, int toX, int toY)
        {
            if (toX >= size || toY >= size) return false;
            Exchange(x, y, toX, toY);
            bool isLegal = IsInLine(x, y) || IsInLine(toX, toY);
            Exchange(x, y, toX, toY);
            return isLegal;
        }

        private bool HasMove()
        {
            for (int y = 0; y < size; y++)
                for (int x = 0; x < size; x++)
                    if (IsLegal(x, y, x + 1, y) || IsLegal(x, y, x, y + 1)) return true;
            return false;
        }

        private void Strike(int x, int y)
        {
            if (x < 0 || y < 0 || x >= size || y >= size || isStruck[x, y]) return;
            isStruck[x, y] = true;
            struck.Add(new Cell(x, y));
        }

        private void FindMatches(Cell? moved, Cell? displaced)
        {
            for (int y = 0; y < size; y++)
                for (int x = 0; x < size; x++)
                    if (!isStruck[x, y] && (Run(x, y, 1, 0) >= 2 || Run(x, y, 0, 1) >= 2))
                        AddMatch(x, y, moved, displaced);
        }

        private int StrikeLine(Cell cell, int dx, int dy)
        {
            int before = Run(cell.X, cell.Y, -dx, -dy), after = Run(cell.X, cell.Y, dx, dy);
            if (before + after < 2) return 0;
            for (int along = -before; along <= after; along++) Strike(cell.X + along * dx, cell.Y + along * dy);
            return before + after + 1;
        }

        private void AddMatch(int x, int y, Cell? moved, Cell? displaced)
        {
            int first = struck.Count, across = 0, down = 0;
            Cell? crossing = null;
            Strike(x, y);
            for (int next = first; next < struck.Count; next++)
            {
                int row = StrikeLine(struck[next], 1, 0), column = StrikeLine(struck[next], 0, 1);
                (across, down) = (Math.Max(across, row), Math.Max(down, column));
                if (row > 0 && column > 0) crossing ??= struck[next];
            }
            Match3Bonus bonus = Math.Max(across, down) >= 5 ? Match3Bonus.ColorBomb
                : crossing.HasValue ? Match3Bonus.Bomb
                : across == 4 ? Match3Bonus.Row
                : down == 4 ? Match3Bonus.Column
                : Match3Bonus.None;
            Cell place = IfStruck(moved, first) ?? IfStruck(displaced, first) ?? crossing
                ?? struck[(first + struck.Count) / 2];
            matches.Add(new Match { End = struck.Count, Bonus = bonus, Place = place, Color = ColorAt(x, y) });
        }

        private Cell? IfStruck(Cell? wanted, int first)
        {
            if (!(wanted is Cell cell)) return null;
            for (int index = first; index < struck.Count; index++)
                if (struck[index].X == cell.X && struck[index].Y == cell.Y) return cell;
            return null;
        }

        private void Clear(int wave)
        {
            int next = 0;
            foreach (Match match in matches)
            {
                int points = 10 * (match.End - next) + (match.Bonus == Match3Bonus.None ? 0 : 50);
                while (next < match.End) Remove(struck[next++]);
                Score(match.Place, points * (wave + 1));
            }
            int firstBlasted = next;
            while (next < struck.Count) Remove(struck[next++]);
            if (next > firstBlasted) Score(struck[firstBlasted], 10 * (next - firstBlasted) * (wave + 1));
            foreach (Match match in matches)
            {
                if (match.Bonus == Match3Bonus.None) continue;
                Piece piece = NewPiece(match.Bonus == Match3Bonus.ColorBomb ? NoColor : match.Color, match.Bonus);
                grid[match.Place.X, match.Place.Y] = piece;
                Emit(Match3EventKind.Created, piece, match.Place, match.Place);
            }
            Array.Clear(isStruck, 0, isStruck.Length);
            struck.Clear();
            matches.Clear();
            step++;
        }

        private void Remove(Cell cell)
        {
            Piece piece = grid[cell.X, cell.Y];
            grid[cell.X, cell.Y] = Empty;
            if (piece.Bonus != Match3Bonus.None) Trigger(piece, cell);
            Emit(Match3EventKind.Cleared, piece, cell, cell);
        }

        private void Trigger(Piece piece, Cell cell)
        {
            Emit(Match3EventKind.Triggered, piece, cell, cell);
            int color = piece.Bonus == Match3Bonus.ColorBomb ? CommonestColor() : NoColor;
            for (int y = 0; y < size; y++)
                for (int x = 0; x < size; x++)
                {
                    bool isHit = piece.Bonus switch
                    {
                        Match3Bonus.Row => y == cell.Y,
                        Match3Bonus.Column => x == cell.X,
                        Match3Bonus.Bomb => Math.Abs(x - cell.X) <= 1 && Math.Abs(y - cell.Y) <= 1,
                        _ => ColorAt(x, y) == color,
                    };
                    if (isHit) Strike(x, y);
                }
        }

        private int CommonestColor()
        {
            Span<int> counts = stackalloc int[Colors];
            for (int y = 0; y < size; y++)
                for (int x = 0; x < size; x++)
                    if (ColorAt(x, y) != NoColor) counts[ColorAt(x, y)]++;
            int commonest = 0;
            for (int color = 1; color < Colors; color++)
                if (counts[color] > counts[commonest]) commonest = color;
            return commonest;
        }

        private void Refill()
        {
            for (int x = 0; x < size; x++)
            {
                int gap = size - 1;
                for (int y = size - 1; y >= 0; y--)
                {
                    Piece piece = grid[x, y];
                    if (piece.Id == Empty.Id) continue;
                    if (y != gap)
                    {
                        grid[x, gap] = piece;
                        Emit(Match3EventKind.Fell, piece, new Cell(x, y), new Cell(x, gap));
                    }
                    gap--;
                }
                for (int y = gap; y >= 0; y--)
                {
                    Piece piece = NewPiece(DrawColor(), Match3Bonus.None);
                    grid[x, y] = piece;
                    Emit(Match3EventKind.Spawned, piece, new Cell(x, y - gap - 1), new Cell(x, y));
                }
            }
            step++;
        }

        private Piece NewPiece(int color, Match3Bonus bonus) =>
            new Piece { Id = nextId++, Color = color, Bonus = bonus };

        /// <summary>PCG32, so that the same pieces fall as on Igra's board.</summary>
        private int DrawColor()
        {
            ulong old = random;
            random = old * 6364136223846793005 + 1;
            (uint bits, int turn) = ((uint)(((old >> 18) ^ old) >> 27), (int)(old >> 59));
            return (int)((ulong)((bits >> turn) | (bits << -turn)) * Colors >> 32);
        }

        private void Score(Cell cell, int points) =>
            Emit(Match3EventKind.Scored, Empty, cell, cell, points);

        private void Emit(Match3EventKind kind, Piece piece, Cell from, Cell to, int value = 0) =>
            Events.Add(new Match3Event
            {
                Kind = kind,
                Step = step,
                Piece = piece.Id,
                Color = piece.Color,
                Bonus = piece.Bonus,
                From = from,
                To = to,
                Value = value,
            });

        private struct Piece
        {
            public int Id, Color;
            public Match3Bonus Bonus;
        }

        private struct Match
        {
            public int End, Color;
            public Match3Bonus Bonus;
            public Cell Place;
        }
    }
}
