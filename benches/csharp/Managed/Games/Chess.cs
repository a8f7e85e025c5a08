using System;
using System.Collections.Generic;
using System.Linq;

namespace Igra.Benchmarks
{
    /// <summary>
    /// Chess on a 0x88 board, won by taking the king. It has no castling or double step, and pawns become queens.
    /// Captures are listed first. The score and the Zobrist hash are kept up move by move.
    /// </summary>
    internal sealed class Chess : IHashedGame
    {
        // A piece is its kind, plus 8 for player 1. A move is from | to << 8.
        private const int Pawn = 1, Knight = 2, Bishop = 3, Rook = 4, Queen = 5, King = 6, OffBoard = 0x88;

        private static readonly int[] Worth = { 0, 100, 300, 320, 500, 900, 0, 0 };
        private static readonly int[] Straight = { 1, -1, 16, -16 }, Diagonal = { 15, 17, -15, -17 };
        private static readonly int[][] Steps =
        {
            new int[0], new int[0], new[] { 14, 18, 31, 33, -14, -18, -31, -33 }, Diagonal, Straight,
            Straight.Concat(Diagonal).ToArray(), Straight.Concat(Diagonal).ToArray(),
        };
        /// <summary>By <c>piece * 128 + square</c>.</summary>
        private static readonly int[] Values = Enumerable.Range(0, 16 * 128).Select(ValueOf).ToArray();
        private static readonly ulong[] Keys = RandomKeys();

        private readonly int[] board = new int[128], moved = new int[128], taken = new int[128], quiet = new int[256];
        private int ply, score;

        public Chess()
        {
            int[] backRank = { Rook, Knight, Bishop, Queen, King, Bishop, Knight, Rook };
            for (int file = 0; file < 8; file++)
            {
                Put(file, backRank[file]);
                Put(16 + file, Pawn);
                Put(96 + file, 8 + Pawn);
                Put(112 + file, 8 + backRank[file]);
            }
        }

        public int Turn => (taken[ply] & 7) == King ? Game.Over : ply & 1;
        public ulong Hash => (ply & 1) == 0 ? Placement : ~Placement;
        private ulong Placement { get; set; }

        public int Score(int player) =>
            Turn == Game.Over ? (player == (ply & 1) ? Game.Loss : Game.Win) : player == 0 ? score : -score;

        public void GetLegalMoves(List<int> moves)
        {
            int side = (ply & 1) * 8, count = 0;
            for (int from = 0; from < 128; from = (from + 9) & ~8)
            {
                int piece = board[from], kind = piece & 7;
                if (piece == 0 || (piece & 8) != side) continue;
                if (kind == Pawn)
                {
                    int ahead = side == 0 ? from + 16 : from - 16;
                    if (board[ahead] == 0) quiet[count++] = from | ahead << 8;
                    AddCapture(moves, from, ahead - 1, side);
                    AddCapture(moves, from, ahead + 1, side);
                }
                foreach (int step in Steps[kind])
                {
                    for (int to = from + step; (to & OffBoard) == 0; to += step)
                    {
                        if (board[to] == 0) quiet[count++] = from | to << 8;
                        else AddCapture(moves, from, to, side);
                        if (board[to] != 0 || kind == Knight || kind == King) break;
                    }
                }
            }
            for (int index = 0; index < count; index++) moves.Add(quiet[index]);
        }

        public void Play(int move)
        {
            int from = move & 0xFF, to = move >> 8, piece = board[from];
            ply++;
            (moved[ply], taken[ply]) = (piece, board[to]);
            Put(from, 0);
            Put(to, (piece & 7) == Pawn && (to < 8 || to >= 112) ? piece + Queen - Pawn : piece);
        }

        public void Undo(int move)
        {
            Put(move & 0xFF, moved[ply]);
            Put(move >> 8, taken[ply--]);
        }

        private static int ValueOf(int index)
        {
            int kind = index >> 7 & 7, file = index & 7, rank = index >> 4 & 7;
            int centrality = kind == 0 || kind == King ? 0 : file * (7 - file) + rank * (7 - rank);
            return (index < 8 * 128 ? 1 : -1) * (Worth[kind] + centrality);
        }

        private static ulong[] RandomKeys()
        {
            var random = new Random(1);
            return Values.Select(_ => (ulong)random.Next() << 32 ^ (ulong)random.Next()).ToArray();
        }

        private void AddCapture(List<int> moves, int from, int to, int side)
        {
            if ((to & OffBoard) == 0 && board[to] != 0 && (board[to] & 8) != side) moves.Add(from | to << 8);
        }

        private void Put(int square, int piece)
        {
            int before = board[square] * 128 + square, after = piece * 128 + square;
            score += Values[after] - Values[before];
            Placement ^= Keys[before] ^ Keys[after];
            board[square] = piece;
        }
    }
}
