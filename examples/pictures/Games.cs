using System.Collections.Generic;
using System.Linq;
using System.Numerics;
using Igra;
using static Pictures.Canvas;

namespace Pictures
{
    /// <summary>What an opponent makes of a board, and of a tree.</summary>
    internal static class Games
    {
        public static void ConnectFour(Canvas canvas)
        {
            using var game = Game.ConnectFour();
            using Opponent strong = new(difficulty: 1), weak = new(difficulty: 0.25f, seed: 2);
            while (!game.IsOver) game.Play((game.Turn == 0 ? strong : weak).Think(game).Move);
            byte[] board = game.Board();
            Vector2 Center(int cell) => new(22.5f + 4.5f * (cell % game.Width), 2.75f + 4.5f * (cell / game.Width));
            for (int cell = 0; cell < board.Length; cell++) canvas.Dot(new[] { Faint, Blue, Orange }[board[cell]], Center(cell), 1.9f);
            canvas.Line(Ink, 0.5f, game.WinningLine().Select(Center));
            canvas.Captions("Difficulty 1 in blue against 0.25 in orange, with the winning line");
        }

        public static void Tree(Canvas canvas)
        {
            const int Branches = 7;
            int[] scores = { 3, 9, 6, 5, 2, 1, 8, 7 };
            static int Depth(int node) => BitOperations.Log2((uint)node + 1);
            static Vector2 Center(int node) => new(72 * (node + 1.5f - (1 << Depth(node))) / (1 << Depth(node)), 25 - 7.3f * Depth(node));
            GameTreeNode[] nodes = Enumerable.Range(0, Branches).Select(node => GameTreeNode.Branch(Depth(node) % 2, 2 * node + 1, 2))
                .Concat(scores.Select(score => GameTreeNode.Leaf(score))).ToArray();
            using var game = Game.Tree(nodes);
            using var opponent = new Opponent();
            Decision decision = opponent.Think(game);
            List<int> line = opponent.Line();
            for (int node = 1; node < nodes.Length; node++)
                canvas.Line(line.Contains(node) ? Green : Faint, 0.4f, Center((node - 1) / 2), Center(node));
            for (int node = 0; node < nodes.Length; node++)
            {
                canvas.Dot(node >= Branches ? Faint : nodes[node].Turn == 0 ? Blue : Orange, Center(node), 1.8f);
                if (node >= Branches) canvas.Text($"{nodes[node].Score}", Center(node));
            }
            canvas.Text($"{decision.Value}", Center(0), "white");
            canvas.Captions("Blue wants the highest score and orange the lowest: the expected line, and its value");
        }
    }
}
