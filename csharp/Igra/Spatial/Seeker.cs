#nullable enable
#if UNITY_5_3_OR_NEWER
using UnityEngine;
#else
using System.Numerics;
#endif

namespace Igra
{
    public partial struct Seeker
    {
        /// <summary>A seeker that sees all round.</summary>
        public Seeker(Vector3 position, float range = float.PositiveInfinity, uint layers = IgraLibrary.AllLayers,
            int ignore = IgraLibrary.NoId) =>
            (Position, Range, Forward, HalfAngle, Layers, Ignore) = (position, range, default, 0, layers, ignore);

        /// <summary>A seeker in 2D that sees all round.</summary>
        public Seeker(Vector2 position, float range = float.PositiveInfinity, uint layers = IgraLibrary.AllLayers,
            int ignore = IgraLibrary.NoId) : this(Widen(position), range, layers, ignore)
        {
        }

        /// <summary>This seeker, seeing only within <paramref name="halfAngle"/> radians of a direction.</summary>
        public readonly Seeker Facing(Vector3 forward, float halfAngle)
        {
            Seeker seeker = this;
            (seeker.Forward, seeker.HalfAngle) = (forward, halfAngle);
            return seeker;
        }

        /// <inheritdoc cref="Facing(Vector3, float)"/>
        public readonly Seeker Facing(Vector2 forward, float halfAngle) => Facing(Widen(forward), halfAngle);

        private static unsafe Vector3 Widen(Vector2 vector)
        {
            Vector3 wide = default;
            *(Vector2*)&wide = vector;
            return wide;
        }
    }
}
