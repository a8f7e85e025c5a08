#nullable enable
#if UNITY_5_3_OR_NEWER
using UnityEngine;
#else
using System.Numerics;
#endif

namespace Igra
{
    /// <summary>A jump, a ladder or a door between two points of a <see cref="NavigationMesh"/>.</summary>
    public struct NavLink
    {
        /// <summary>Where it starts.</summary>
        public Vector3 From;
        /// <summary>Where it lands.</summary>
        public Vector3 To;
        /// <summary>Crossing it costs its length times this area's cost.</summary>
        public int Area;
        private uint twoWay;

        /// <summary>A link between two points.</summary>
        public NavLink(Vector3 from, Vector3 to, bool twoWay = true, int area = 0) =>
            (From, To, Area, this.twoWay) = (from, to, area, twoWay ? 1u : 0u);

        /// <summary>Whether it can also be crossed backwards.</summary>
        public bool TwoWay { readonly get => twoWay != 0; set => twoWay = value ? 1u : 0u; }
    }
}
