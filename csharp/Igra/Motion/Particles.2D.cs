#nullable enable
using System;
using Igra.Native;
using static Igra.Interop;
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
            ReadOnlySpan<float> masses = default, ReadOnlySpan<float> drags = default)
        {
            Load();
            int count = positions.Length;
            RequireLength(velocities.Length, count, nameof(velocities));
            if (!forces.IsEmpty) RequireLength(forces.Length, count, nameof(forces));
            if (!impulses.IsEmpty) RequireLength(impulses.Length, count, nameof(impulses));
            if (!masses.IsEmpty) RequireLength(masses.Length, count, nameof(masses));
            if (!drags.IsEmpty) RequireLength(drags.Length, count, nameof(drags));
            fixed (Vector2* places = positions, speeds = velocities, pushes = forces.Pinnable(), kicks = impulses.Pinnable())
            fixed (float* weights = masses.Pinnable(), brakes = drags.Pinnable())
                Check((int)Step(places, speeds, sizeof(Vector2), count, seconds, gravity, drag, pushes, kicks,
                    weights, brakes));
        }

        /// <summary>
        /// The form for Burst jobs. Positions and velocities are a number of bytes apart, so they may share a struct.
        /// </summary>
        public static Status Step(Vector2* positions, Vector2* velocities, int stride, int count, float seconds,
            Vector2 gravity, float drag = 0, Vector2* forces = null, Vector2* impulses = null, float* masses = null,
            float* drags = null) =>
            (Status)igra_particles_step_2d((IgraVec2*)positions, (uint)stride, (IgraVec2*)velocities, (uint)stride,
                (uint)count, seconds, (IgraVec2*)&gravity, drag, (IgraVec2*)forces, (IgraVec2*)impulses, masses, drags);

        /// <summary>Changes both velocities, conserving momentum, and gives Found, if the bodies are closing.</summary>
        public static Outcome Collide(ref Impact2D impact)
        {
            Load();
            Outcome outcome;
            fixed (Impact2D* both = &impact) Check((int)Collide(both, 1, &outcome));
            return outcome;
        }

        /// <summary>Resolves each impact in place.</summary>
        public static void Collide(Span<Impact2D> impacts, Span<Outcome> outcomes)
        {
            Load();
            RequireRoom(outcomes.Length, impacts.Length, nameof(outcomes));
            fixed (Impact2D* both = impacts)
            fixed (Outcome* to = outcomes) Check((int)Collide(both, impacts.Length, to));
        }

        /// <summary>The form for Burst jobs: pointers in, a status out, and no exceptions.</summary>
        public static Status Collide(Impact2D* impacts, int count, Outcome* outcomes) =>
            (Status)igra_particles_collide((IgraImpact*)impacts, (uint)count, (int*)outcomes);
    }
}
