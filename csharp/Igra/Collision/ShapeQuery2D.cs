#nullable enable
#if UNITY_5_3_OR_NEWER
using UnityEngine;
#else
using System.Numerics;
#endif

namespace Igra
{
    public partial struct ShapeQuery2D
    {
        /// <summary>A query of any layer, at any distance, unless told otherwise.</summary>
        public ShapeQuery2D(Body2D body, Vector2 direction = default, float maxDistance = float.PositiveInfinity,
            uint layers = IgraLibrary.AllLayers, int ignore = IgraLibrary.NoId) =>
            (Body, Direction, MaxDistance, Layers, Ignore, reserved) =
                (body, direction, maxDistance, layers, ignore, 0);
    }
}
