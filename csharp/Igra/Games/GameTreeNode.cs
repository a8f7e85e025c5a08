#nullable enable
namespace Igra
{
    public partial struct GameTreeNode
    {
        /// <summary>A position in which a player, or chance, chooses a child.</summary>
        public static GameTreeNode Branch(int turn, int firstChild, int childCount, int weight = 1) =>
            new GameTreeNode { Turn = turn, FirstChild = firstChild, ChildCount = childCount, Weight = weight };

        /// <summary>A position in which the game is over.</summary>
        public static GameTreeNode Leaf(int score, int weight = 1) =>
            new GameTreeNode { Score = score, Weight = weight };
    }
}
