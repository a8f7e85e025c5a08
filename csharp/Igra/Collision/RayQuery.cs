#nullable enable
#if UNITY_5_3_OR_NEWER
using UnityEngine;
#else
using System.Numerics;
#endif

namespace Igra
{
    /// <summary>A ray, or the path of a swept shape.</summary>
    public struct RayQuery
    {
        /// <summary>Where it starts.</summary>
        public Vector3 Origin;
        /// <summary>Any length but zero; distances are in world units whatever it is.</summary>
        public Vector3 Direction;
        /// <summary>Inclusive, and may be infinite.</summary>
        public float MaxDistance;
        /// <summary>Selects colliders in a world. A lone mesh or shape ignores it.</summary>
        public uint Layers;

        /// <summary>A ray that is endless and meets every layer, unless told otherwise.</summary>
        public RayQuery(Vector3 origin, Vector3 direction, float maxDistance = float.PositiveInfinity,
            uint layers = IgraLibrary.AllLayers) =>
            (Origin, Direction, MaxDistance, Layers) = (origin, direction, maxDistance, layers);
    }
}
