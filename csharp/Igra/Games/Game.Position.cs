#nullable enable
using System;
using System.Collections.Generic;

namespace Igra
{
    public sealed unsafe partial class Game
    {
        /// <summary>The turn of a game that has ended.</summary>
        public const int Over = Native.NativeMethods.IGRA_TURN_OVER;

        /// <summary>The turn of a die or a shuffled deck.</summary>
        public const int Chance = Native.NativeMethods.IGRA_TURN_CHANCE;

        /// <summary>The score of a player who has won. A search reports a win after n more moves as Win - n.</summary>
        public const int Win = Native.NativeMethods.IGRA_SCORE_WIN;

        /// <summary>The score of a player who has lost.</summary>
        public const int Loss = Native.NativeMethods.IGRA_SCORE_LOSS;

        /// <summary>The greatest size of any other score.</summary>
        public const int MaxScore = Native.NativeMethods.IGRA_MAX_SCORE;

        /// <summary>Which game this is, and how it stands.</summary>
        public GameInfo Info
        {
            get
            {
                Check(View.Info(out GameInfo info));
                return info;
            }
        }

        /// <inheritdoc cref="GameInfo.Width"/>
        public int Width => Info.Width;

        /// <inheritdoc cref="GameInfo.Height"/>
        public int Height => Info.Height;

        /// <inheritdoc cref="GameInfo.Turn"/>
        public int Turn => Info.Turn;

        /// <inheritdoc cref="GameInfo.Winner"/>
        public int Winner => Info.Winner;

        /// <summary>Whether the game has ended.</summary>
        public bool IsOver => Turn == Over;

        /// <summary>
        /// A byte per cell, at y * Width + x, with row 0 at the bottom: 0 if empty, or 1 + its player. A king adds 2.
        /// In whist, a card is 0 if it was not dealt, or its player plus 1 in the hand, 5 on the table and 9 once won.
        /// </summary>
        public byte[] Board()
        {
            var cells = new byte[Width * Height];
            GetBoard(cells);
            return cells;
        }

        /// <summary>Writes the board to the caller's buffer.</summary>
        public void GetBoard(Span<byte> cells)
        {
            fixed (byte* to = cells) Check(View.Board(to, cells.Length, out _));
        }

        /// <summary>The legal moves, lowest first. There are none after the end.</summary>
        public List<int> LegalMoves()
        {
            var items = new List<int>();
            GetLegalMoves(items);
            return items;
        }

        /// <summary>Like <see cref="LegalMoves()"/>, but replaces the caller's list.</summary>
        public void GetLegalMoves(List<int> moves)
        {
            for (var list = new ListFill<int>(moves); list.Continues; list.Finish(Fits(list.Status)))
            {
                fixed (int* to = list.Room) list.Status = View.LegalMoves(to, list.Room.Length, out list.Needed);
            }
        }

        /// <summary>The moves played since the first position, or since the one that was set up.</summary>
        public List<int> History()
        {
            var items = new List<int>();
            GetHistory(items);
            return items;
        }

        /// <summary>Like <see cref="History()"/>, but replaces the caller's list.</summary>
        public void GetHistory(List<int> moves)
        {
            for (var list = new ListFill<int>(moves); list.Continues; list.Finish(Fits(list.Status)))
            {
                fixed (int* to = list.Room) list.Status = View.History(to, list.Room.Length, out list.Needed);
            }
        }

        /// <summary>The cells of every line of k in a row, lowest first. Other games have none.</summary>
        public List<int> WinningLine()
        {
            var items = new List<int>();
            GetWinningLine(items);
            return items;
        }

        /// <summary>Like <see cref="WinningLine()"/>, but replaces the caller's list.</summary>
        public void GetWinningLine(List<int> cells)
        {
            for (var list = new ListFill<int>(cells); list.Continues; list.Finish(Fits(list.Status)))
            {
                fixed (int* to = list.Room) list.Status = View.WinningLine(to, list.Room.Length, out list.Needed);
            }
        }

        /// <summary>
        /// The cells of a legal move: where a stone lands, a disc and its flips, a piece's path, or the card.
        /// </summary>
        public List<int> MoveCells(int move)
        {
            var items = new List<int>();
            GetMoveCells(move, items);
            return items;
        }

        /// <summary>Like <see cref="MoveCells(int)"/>, but replaces the caller's list.</summary>
        public void GetMoveCells(int move, List<int> cells)
        {
            for (var list = new ListFill<int>(cells); list.Continues; list.Finish(Fits(list.Status)))
            {
                fixed (int* to = list.Room) list.Status = View.MoveCells(move, to, list.Room.Length, out list.Needed);
            }
        }
    }
}
