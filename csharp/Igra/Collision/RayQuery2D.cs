#nullable enable
#if UNITY_5_3_OR_NEWER
using UnityEngine;
#else
using System.Numerics;
#endif

namespace Igra
{
    /// <summary>A ray in 2D.</summary>
    public struct RayQuery2D
    {
        /// <summary>Where it starts.</summary>
        public Vector2 Origin;
        /// <summary>Any length but zero.</summary>
        public Vector2 Direction;
        /// <summary>Inclusive, and may be infinite.</summary>
        public float MaxDistance;
        /// <summary>Selects colliders.</summary>
        public uint Layers;

        /// <summary>A ray that is endless and meets every layer, unless told otherwise.</summary>
        public RayQuery2D(Vector2 origin, Vector2 direction, float maxDistance = float.PositiveInfinity,
            uint layers = IgraLibrary.AllLayers) =>
            (Origin, Direction, MaxDistance, Layers) = (origin, direction, maxDistance, layers);
    }
}
