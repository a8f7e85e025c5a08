using System;
using System.Collections.Generic;
using System.Linq;

namespace Igra.Benchmarks
{
    /// <summary>Recursive searches as a game would write them: no garbage, no checks and no way to pause.</summary>
    internal sealed class PlainSearch
    {
        private readonly List<int>[] moveLists = Enumerable.Range(0, 64).Select(_ => new List<int>()).ToArray();
        private IGameRules game = null!;
        private int player, horizon;

        public long Nodes { get; private set; }

        /// <summary>Deepens one move at a time, as an opponent does, and so visits the same nodes.</summary>
        public int Minimax(IGameRules position, int depth)
        {
            (game, player) = (position, position.Turn);
            int value = 0;
            for (horizon = 1; horizon <= depth && Math.Abs(value) <= Game.MaxScore; horizon++) value = Minimax(0);
            return value;
        }

        /// <summary>Goes straight to the depth, and takes the moves in the game's order.</summary>
        public int AlphaBeta(IGameRules position, int depth)
        {
            (game, player, horizon) = (position, position.Turn, depth);
            return AlphaBeta(0, int.MinValue, int.MaxValue);
        }

        private int Minimax(int ply)
        {
            int turn = ply == horizon ? Game.Over : game.Turn;
            if (turn == Game.Over) return Score(ply);
            List<int> moves = MovesAt(ply);
            int best = turn == player ? int.MinValue : int.MaxValue;
            for (int index = 0; index < moves.Count; index++)
            {
                int move = moves[index];
                Nodes++;
                game.Play(move);
                int value = Minimax(ply + 1);
                game.Undo(move);
                if (turn == player ? value > best : value < best) best = value;
            }
            return best;
        }

        private int AlphaBeta(int ply, int alpha, int beta)
        {
            int turn = ply == horizon ? Game.Over : game.Turn;
            if (turn == Game.Over) return Score(ply);
            List<int> moves = MovesAt(ply);
            for (int index = 0; index < moves.Count && alpha < beta; index++)
            {
                int move = moves[index];
                Nodes++;
                game.Play(move);
                int value = AlphaBeta(ply + 1, alpha, beta);
                game.Undo(move);
                if (turn == player && value > alpha) alpha = value;
                if (turn != player && value < beta) beta = value;
            }
            return turn == player ? alpha : beta;
        }

        private List<int> MovesAt(int ply)
        {
            List<int> moves = moveLists[ply];
            moves.Clear();
            game.GetLegalMoves(moves);
            return moves;
        }

        private int Score(int ply)
        {
            int score = game.Score(player);
            return score == Game.Win ? score - ply : score == Game.Loss ? score + ply : score;
        }
    }
}
