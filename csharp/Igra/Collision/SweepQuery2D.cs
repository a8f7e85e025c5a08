#nullable enable
#if UNITY_5_3_OR_NEWER
using UnityEngine;
#else
using System.Numerics;
#endif

namespace Igra
{
    public partial struct SweepQuery2D
    {
        /// <summary>A sweep through every layer, that turns about the body's position unless told otherwise.</summary>
        public SweepQuery2D(Body2D body, Vector2 movement, float turn, Vector2 pivot = default,
            uint layers = IgraLibrary.AllLayers, int ignore = IgraLibrary.NoId) =>
            (Body, Movement, Turn, Pivot, Layers, Ignore, reserved) = (body, movement, turn, pivot, layers, ignore, 0);
    }
}
