#nullable enable

namespace Igra
{
    /// <summary>An item found by a search.</summary>
    public struct Neighbor
    {
        /// <summary><see cref="IgraLibrary.NoId"/> in an unused slot.</summary>
        public int Id;
        /// <summary>The square of its distance from the query.</summary>
        public float DistanceSquared;

        /// <summary>Whether this is an item, and not an unused slot.</summary>
        public readonly bool Found => Id != IgraLibrary.NoId;
    }
}
