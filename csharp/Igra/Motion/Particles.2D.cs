#nullable enable
using System;
using static Igra.Native.NativeMethods;
#if UNITY_5_3_OR_NEWER
using UnityEngine;
#else
using System.Numerics;
#endif

namespace Igra
{
    public static unsafe partial class Particles
    {
        /// <summary>Advances positions and velocities in 2D, by the same rules as in 3D.</summary>
        public static void Step(Span<Vector2> positions, Span<Vector2> velocities, float seconds, Vector2 gravity,
            float drag = 0, ReadOnlySpan<Vector2> forces = default, ReadOnlySpan<Vector2> impulses = default,
            ReadOnlySpan<float> masses = default, ReadOnlySpan<float> drags = default) =>
            Advance(positions, velocities, seconds, gravity, drag, forces, impulses, masses, drags);

        /// <summary>
        /// The form for Burst jobs. Positions and velocities are a number of bytes apart, so they may share a struct.
        /// </summary>
        public static Status Step(Vector2* positions, Vector2* velocities, int stride, int count, float seconds,
            Vector2 gravity, float drag = 0, Vector2* forces = null, Vector2* impulses = null, float* masses = null,
            float* drags = null) =>
            igra_particles_step_2d(positions, stride, velocities, stride, count, seconds, &gravity, drag, forces,
                impulses, masses, drags);

        /// <summary>Changes both velocities, conserving momentum, and gives Found, if the bodies are closing.</summary>
        public static Outcome Collide(ref Impact2D impact)
        {
            fixed (Impact2D* both = &impact) return Collide(ref *(Impact*)both);
        }

        /// <summary>Resolves each impact in place.</summary>
        public static void Collide(Span<Impact2D> impacts, Span<Outcome> outcomes) =>
            Collide(impacts.As<Impact2D, Impact>(), outcomes);

        /// <summary>The form for Burst jobs: pointers in, a status out, and no exceptions.</summary>
        public static Status Collide(Impact2D* impacts, int count, Outcome* outcomes) =>
            Collide((Impact*)impacts, count, outcomes);
    }
}
