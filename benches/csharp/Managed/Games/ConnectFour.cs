using System.Collections.Generic;

namespace Igra.Benchmarks
{
    /// <summary>Cheap rules: bitboards of seven bits a column, with no hash. The centre is listed first.</summary>
    internal sealed class ConnectFour : IGameRules
    {
        private static readonly int[] Columns = { 3, 2, 4, 1, 5, 0, 6 };
        /// <summary>How many lines pass through each cell.</summary>
        private static readonly int[] Lines =
        {
            3, 4, 5, 5, 4, 3, 0, 4, 6, 8, 8, 6, 4, 0, 5, 8, 11, 11, 8, 5, 0, 7, 10, 13, 13, 10, 7, 0,
            5, 8, 11, 11, 8, 5, 0, 4, 6, 8, 8, 6, 4, 0, 3, 4, 5, 5, 4, 3, 0,
        };

        private readonly int[] heights = new int[7];
        // The stones and the score are those of the player to move.
        private ulong own, other;
        private int stones, score;
        private bool hasLost;

        public int Turn => hasLost || stones == 42 ? Game.Over : stones & 1;
        public int Score(int player) => (player == (stones & 1) ? 1 : -1) * (hasLost ? Game.Loss : score);

        public void GetLegalMoves(List<int> moves)
        {
            foreach (int column in Columns)
            {
                if (heights[column] < 6) moves.Add(column);
            }
        }

        public void Play(int column)
        {
            int cell = 7 * column + heights[column]++;
            (own, other, score, stones) = (other, own | 1UL << cell, -score - Lines[cell], stones + 1);
            hasLost = HasFour(other, 1) || HasFour(other, 6) || HasFour(other, 7) || HasFour(other, 8);
        }

        public void Undo(int column)
        {
            int cell = 7 * column + --heights[column];
            (own, other, score, stones, hasLost) = (other ^ 1UL << cell, own, -score - Lines[cell], stones - 1, false);
        }

        private static bool HasFour(ulong cells, int step)
        {
            ulong pairs = cells & cells >> step;
            return (pairs & pairs >> 2 * step) != 0;
        }
    }
}
