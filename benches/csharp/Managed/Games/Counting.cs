using System.Collections.Generic;

namespace Igra.Benchmarks
{
    /// <summary>
    /// Rules that do next to nothing, with scores that say nothing of deeper ones: the worst case for an opponent.
    /// </summary>
    internal sealed class Counting : IGameRules
    {
        private int total;

        public int Turn { get; private set; }
        public void Play(int move) => (total, Turn) = (total + move, 1 - Turn);
        public void Undo(int move) => (total, Turn) = (total - move, 1 - Turn);
        public int Score(int player) => player == 0 ? total % 7 : -(total % 7);

        public void GetLegalMoves(List<int> moves)
        {
            for (int move = 0; move < 4; move++) moves.Add(move);
        }
    }
}
