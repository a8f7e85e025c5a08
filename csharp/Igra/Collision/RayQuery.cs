#nullable enable
#if UNITY_5_3_OR_NEWER
using UnityEngine;
#else
using System.Numerics;
#endif

namespace Igra
{
    public partial struct RayQuery
    {
        /// <summary>A ray that is endless and meets every layer, unless told otherwise.</summary>
        public RayQuery(Vector3 origin, Vector3 direction, float maxDistance = float.PositiveInfinity,
            uint layers = IgraLibrary.AllLayers) =>
            (Origin, Direction, MaxDistance, Layers) = (origin, direction, maxDistance, layers);
    }
}
