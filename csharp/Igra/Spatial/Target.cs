#nullable enable

namespace Igra
{
    public partial struct Target
    {
        /// <summary>Whether there is a target.</summary>
        public readonly bool Found => Outcome == Outcome.Found;
    }
}
