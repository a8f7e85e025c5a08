#nullable enable

namespace Igra
{
    public partial struct Neighbor
    {
        /// <summary>Whether this is an item, and not an unused slot.</summary>
        public readonly bool Found => Id != IgraLibrary.NoId;
    }
}
