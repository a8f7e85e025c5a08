#nullable enable
using UnityEngine;

namespace Igra.Components
{
    /// <summary>
    /// A component with settings that can be dragged in the Scene view, while its object is selected.
    /// </summary>
    public interface IHasHandles
    {
        /// <summary>Passes each such setting to a handle, which may change it. The editor sees to Undo.</summary>
        void ShowHandles(ISceneHandles handles);
    }

    /// <summary>The Scene view's handles, for scripts that cannot refer to the editor.</summary>
    public interface ISceneHandles
    {
        /// <summary>A box in a space, whose faces can be dragged.</summary>
        void Box(Matrix4x4 toWorld, ref Vector3 center, ref Vector3 size);

        /// <summary>A box that stays centred on the origin of a space.</summary>
        void Size(Matrix4x4 toWorld, ref Vector3 size);

        /// <summary>A sphere about a point of the world.</summary>
        void Range(Vector3 center, ref float radius);

        /// <summary>A point in an object's local space.</summary>
        void Point(Transform space, ref Vector3 point);

        /// <summary>Another object's position.</summary>
        void Position(Transform other);
    }
}
