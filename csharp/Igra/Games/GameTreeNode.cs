#nullable enable
namespace Igra
{
    /// <summary>One position of a game tree. Children come after their parent, and may have several parents.</summary>
    public struct GameTreeNode
    {
        /// <summary>The player who chooses a child, or <see cref="Game.Chance"/>. A leaf ignores it.</summary>
        public int Turn;
        /// <summary>The children are this node and those that follow it.</summary>
        public int FirstChild;
        /// <summary>0 where the game is over.</summary>
        public int ChildCount;
        /// <summary>How likely a parent of chance is to choose this node, against its other children.</summary>
        public int Weight;
        /// <summary>For player 0. The others score its negative, unless the tree has an array of scores.</summary>
        public int Score;

        /// <summary>A position in which a player, or chance, chooses a child.</summary>
        public static GameTreeNode Branch(int turn, int firstChild, int childCount, int weight = 1) =>
            new GameTreeNode { Turn = turn, FirstChild = firstChild, ChildCount = childCount, Weight = weight };

        /// <summary>A position in which the game is over.</summary>
        public static GameTreeNode Leaf(int score, int weight = 1) =>
            new GameTreeNode { Score = score, Weight = weight };
    }
}
