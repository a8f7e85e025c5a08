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
    /// <summary>What a query met. Ids that do not apply are <see cref="IgraLibrary.NoId"/>.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Hit
    {
        /// <summary>Found, a miss, or an invalid query.</summary>
        public readonly Outcome Outcome;
        /// <summary>How far the ray or shape went.</summary>
        public readonly float Distance;
        /// <summary>Where it touched.</summary>
        public readonly Vector3 Point;
        /// <summary>Unit length, facing the ray.</summary>
        public readonly Vector3 Normal;
        /// <summary>The collider.</summary>
        public readonly int Id;
        /// <summary>The triangle of a mesh or heightfield, or the part of a compound.</summary>
        public readonly int Triangle;
        /// <summary>For a ray, the weight of the triangle's second corner.</summary>
        public readonly float U;
        /// <summary>For a ray, the weight of the triangle's third corner.</summary>
        public readonly float V;
        private readonly uint flags;

        /// <summary>Whether something was met.</summary>
        public bool Found => Outcome == Outcome.Found;

        /// <summary>Whether the query began inside a solid, or touching it.</summary>
        public bool StartedInside => (flags & IGRA_HIT_STARTED_INSIDE) != 0;

        /// <summary>Whether a triangle was met from behind.</summary>
        public bool BackFace => (flags & IGRA_HIT_BACK_FACE) != 0;
    }
}
