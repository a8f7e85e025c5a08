#nullable enable

namespace Igra
{
    /// <summary>A ray through a quadtree or an octree.</summary>
    public struct TreeRay<TVector> where TVector : unmanaged
    {
        /// <summary>Where it starts.</summary>
        public TVector Origin;
        /// <summary>Of any length but zero.</summary>
        public TVector Direction;

        /// <summary>The ray from a point along a direction.</summary>
        public TreeRay(TVector origin, TVector direction) => (Origin, Direction) = (origin, direction);
    }
}
