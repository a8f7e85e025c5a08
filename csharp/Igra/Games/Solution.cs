#nullable enable
namespace Igra
{
    /// <summary>The result of perfect play, for the side to move.</summary>
    public struct Solution
    {
        /// <summary>Found, or None if the budget ran out first.</summary>
        public Outcome Outcome;
        /// <summary>1 wins, 0 draws and -1 loses.</summary>
        public int Value;
        /// <summary>
        /// The moves until a win or loss, with the winner hurrying and the loser delaying. Otherwise 0.
        /// </summary>
        public int Plies;
        /// <summary>
        /// A move that achieves the value, or any legal one while unsolved.
        /// <see cref="IgraLibrary.NoId"/> where the game is over.
        /// </summary>
        public int Move;
        /// <summary>The positions that this call visited.</summary>
        public long Nodes;

        /// <summary>Whether the value is known.</summary>
        public readonly bool IsSolved => Outcome == Outcome.Found;
    }
}
