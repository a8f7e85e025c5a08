#nullable enable
#if UNITY_5_3_OR_NEWER
using UnityEngine;
#else
using System.Numerics;
#endif

namespace Igra
{
    /// <remarks>It is laid out as .NET's Matrix3x2.</remarks>
    public partial struct Matrix2D
    {
        /// <summary>The transform that changes nothing.</summary>
        public static Matrix2D Identity => new Matrix2D { XAxis = new Vector2(1, 0), YAxis = new Vector2(0, 1) };
    }
}
