#nullable enable
#if UNITY_5_3_OR_NEWER
using UnityEngine;
#else
using System.Numerics;
#endif

namespace Igra
{
    /// <summary>
    /// The points Origin + Direction * t, for t from Start to End: a point, a segment, a ray or a line.
    /// </summary>
    public struct LineQuery
    {
        /// <summary>The point at 0.</summary>
        public Vector3 Origin;
        /// <summary>Any length; zero makes it a point.</summary>
        public Vector3 Direction;
        /// <summary>The least t. May be infinite.</summary>
        public float Start;
        /// <summary>The greatest t. May be infinite.</summary>
        public float End;

        /// <summary>A line that is endless, unless told otherwise. From 0 to 1, it is a segment.</summary>
        public LineQuery(Vector3 origin, Vector3 direction, float start = float.NegativeInfinity,
            float end = float.PositiveInfinity) =>
            (Origin, Direction, Start, End) = (origin, direction, start, end);
    }
}
