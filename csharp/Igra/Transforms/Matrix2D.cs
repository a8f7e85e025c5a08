#nullable enable
#if UNITY_5_3_OR_NEWER
using UnityEngine;
#else
using System.Numerics;
#endif

namespace Igra
{
    /// <summary>
    /// A 2D transform, which takes p to XAxis * p.x + YAxis * p.y + Translation. It is laid out as .NET's Matrix3x2.
    /// </summary>
    public struct Matrix2D
    {
        /// <summary>The image of (1, 0), as a direction.</summary>
        public Vector2 XAxis;
        /// <summary>The image of (0, 1), as a direction.</summary>
        public Vector2 YAxis;
        /// <summary>The image of the origin.</summary>
        public Vector2 Translation;

        /// <summary>The transform that changes nothing.</summary>
        public static Matrix2D Identity => new Matrix2D { XAxis = new Vector2(1, 0), YAxis = new Vector2(0, 1) };
    }
}
