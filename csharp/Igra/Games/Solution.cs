#nullable enable
namespace Igra
{
    public partial struct Solution
    {
        /// <summary>Whether the value is known.</summary>
        public readonly bool IsSolved => Outcome == Outcome.Found;
    }
}
