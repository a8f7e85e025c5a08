#nullable enable
#if UNITY_5_3_OR_NEWER
using UnityEngine;
#else
using System.Numerics;
#endif

namespace Igra
{
    /// <summary>A body to cast, to overlap, or to find the nearest collider to.</summary>
    public struct ShapeQuery
    {
        /// <summary>Where it starts.</summary>
        public Body Body;
        /// <summary>For a cast, any length but zero.</summary>
        public Vector3 Direction;
        /// <summary>How far a cast goes, or how far the nearest collider may be. Inclusive.</summary>
        public float MaxDistance;
        /// <summary>Only colliders on one of these count.</summary>
        public uint Layers;
        /// <summary>A collider that does not count, or <see cref="IgraLibrary.NoId"/>.</summary>
        public int Ignore;

        /// <summary>A query of any layer, at any distance, unless told otherwise.</summary>
        public ShapeQuery(Body body, Vector3 direction = default, float maxDistance = float.PositiveInfinity,
            uint layers = IgraLibrary.AllLayers, int ignore = IgraLibrary.NoId) =>
            (Body, Direction, MaxDistance, Layers, Ignore) = (body, direction, maxDistance, layers, ignore);
    }
}
