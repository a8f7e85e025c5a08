#nullable enable
#if UNITY_5_3_OR_NEWER
using UnityEngine;
#else
using System.Numerics;
#endif

namespace Igra
{
    public partial struct LineQuery
    {
        /// <summary>A line that is endless, unless told otherwise. From 0 to 1, it is a segment.</summary>
        public LineQuery(Vector3 origin, Vector3 direction, float start = float.NegativeInfinity,
            float end = float.PositiveInfinity) =>
            (Origin, Direction, Start, End) = (origin, direction, start, end);
    }
}
