#nullable enable
using System;
using UnityEngine;

namespace Igra.Components
{
    /// <summary>
    /// A grid that follows a dungeon, or any other <see cref="IPathGridSource"/>, through each new level.
    /// </summary>
    [AddComponentMenu("Igra/Source Grid"), DefaultExecutionOrder(300), Manual("unity-navigation")]
    public sealed class SourceGrid : GridMap
    {
        [Tooltip("The object with the maze. Empty uses this object's, or else the scene's. With none, the ground is " +
            "open.")]
        public GameObject? source;

        private IPathGridSource? level;
        private int levelRevision;

        private protected override bool IsStale =>
            level is Component living && living != null && level.Revision != levelRevision;

        private protected override Matrix4x4 Build()
        {
            level = (source != null ? source : gameObject).GetComponent<IPathGridSource>();
            if (level == null && source != null)
                throw new InvalidOperationException($"\"{source.name}\" has no maze or other grid source.");
            level ??= Hierarchy.Find<IPathGridSource>(this);
            Adopt(level?.CreatePathGrid() ?? OpenGround());
            levelRevision = level?.Revision ?? 0;
            return (level as Component ?? this).transform.localToWorldMatrix;
        }

        private static PathGrid OpenGround()
        {
            const int Side = 32;
            var terrain = new byte[Side * Side];
            Array.Fill(terrain, (byte)1);
            return new PathGrid(Side, Side, terrain);
        }
    }
}
