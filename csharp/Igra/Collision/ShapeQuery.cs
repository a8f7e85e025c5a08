#nullable enable
#if UNITY_5_3_OR_NEWER
using UnityEngine;
#else
using System.Numerics;
#endif

namespace Igra
{
    public partial struct ShapeQuery
    {
        /// <summary>A query of any layer, at any distance, unless told otherwise.</summary>
        public ShapeQuery(Body body, Vector3 direction = default, float maxDistance = float.PositiveInfinity,
            uint layers = IgraLibrary.AllLayers, int ignore = IgraLibrary.NoId) =>
            (Body, Direction, MaxDistance, Layers, Ignore) = (body, direction, maxDistance, layers, ignore);
    }
}
