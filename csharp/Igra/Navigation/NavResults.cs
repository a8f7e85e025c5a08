#nullable enable
#if UNITY_5_3_OR_NEWER
using UnityEngine;
#else
using System.Numerics;
#endif

namespace Igra
{
    /// <summary>A point on a <see cref="NavigationMesh"/>.</summary>
    public readonly struct NavPoint
    {
        /// <summary>None where no part of the mesh is near enough.</summary>
        public readonly Outcome Outcome;
        /// <summary>Zero if there is none.</summary>
        public readonly Vector3 Point;
        /// <summary>The index in the input of the triangle that it is on.</summary>
        public readonly int Triangle;
        /// <summary>That triangle's area.</summary>
        public readonly int Area;

        /// <summary>Whether there is such a point.</summary>
        public bool Found => Outcome == Outcome.Found;
    }

    /// <summary>A point of a path on a <see cref="NavigationMesh"/>.</summary>
    public readonly struct NavStep
    {
        /// <summary>On the mesh.</summary>
        public readonly Vector3 Point;
        /// <summary>
        /// The link that leads from here to the next step, or <see cref="IgraLibrary.NoId"/> for a walk.
        /// </summary>
        public readonly int Link;
    }

    /// <summary>How a straight walk went.</summary>
    public readonly struct NavWalk
    {
        /// <summary>Where it ended. The outcome is found at the goal, and partial if something stopped it.</summary>
        public readonly NavPoint End;
        /// <summary>The level normal of what stopped it, or zero.</summary>
        public readonly Vector3 Normal;

        /// <summary>Whether nothing was in the way.</summary>
        public bool Arrived => End.Found;
    }
}
