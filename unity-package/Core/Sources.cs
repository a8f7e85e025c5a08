#nullable enable
namespace Igra.Components
{
    /// <summary>A level, such as a maze, that a Source Grid can find paths through without knowing its type.</summary>
    public interface IPathGridSource
    {
        /// <summary>Changes whenever the level does.</summary>
        int Revision { get; }

        /// <summary>A new grid in the local space of the component's transform, which the caller owns.</summary>
        PathGrid CreatePathGrid();
    }

    /// <summary>A component that holds a collision world, for other components to look through.</summary>
    public interface ICollisionWorldSource
    {
        /// <summary>The world, whose layer bits are Unity's layers.</summary>
        CollisionWorld World { get; }
    }
}
