#nullable enable
using System.Runtime.InteropServices;
using static Igra.Native.NativeMethods;
#if UNITY_5_3_OR_NEWER
using UnityEngine;
#else
using System.Numerics;
#endif

namespace Igra
{
    /// <summary>A <see cref="Hit"/> in 2D.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Hit2D
    {
        /// <summary>Found, a miss, or an invalid query.</summary>
        public readonly Outcome Outcome;
        /// <summary>How far the ray or shape went.</summary>
        public readonly float Distance;
        /// <summary>Where it touched.</summary>
        public readonly Vector2 Point;
        private readonly float pointZ;
        /// <summary>Unit length, facing the ray.</summary>
        public readonly Vector2 Normal;
        private readonly float normalZ;
        /// <summary>The collider.</summary>
        public readonly int Id;
        /// <summary>The edge of a chain, or the part of a compound.</summary>
        public readonly int Part;
        private readonly float u;
        private readonly float v;
        private readonly uint flags;

        /// <summary>Whether something was met.</summary>
        public bool Found => Outcome == Outcome.Found;

        /// <summary>Whether the query began inside a solid, or touching it.</summary>
        public bool StartedInside => (flags & IGRA_HIT_STARTED_INSIDE) != 0;

        /// <summary>Whether a chain's edge was met from its left.</summary>
        public bool BackFace => (flags & IGRA_HIT_BACK_FACE) != 0;

        /// <summary>The hit of any query of 2D shapes.</summary>
        public static unsafe explicit operator Hit2D(Hit hit) => *(Hit2D*)&hit;
    }
}
