#nullable enable
#if UNITY_5_3_OR_NEWER
using UnityEngine;
#else
using System.Numerics;
#endif

namespace Igra
{
    public partial struct NavLink
    {
        /// <summary>A link between two points.</summary>
        public NavLink(Vector3 from, Vector3 to, bool twoWay = true, int area = 0) =>
            (From, To, Area, this.twoWay) = (from, to, area, twoWay ? 1 : 0);
    }
}
