#nullable enable

namespace Igra
{
    public readonly partial struct NavPoint
    {
        /// <summary>Whether there is such a point.</summary>
        public bool Found => Outcome == Outcome.Found;
    }

    public readonly partial struct NavWalk
    {
        /// <summary>Whether nothing was in the way.</summary>
        public bool Arrived => End.Found;
    }
}
