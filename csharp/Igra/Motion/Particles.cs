#nullable enable
using System;
using static Igra.Interop;
using static Igra.Native.NativeMethods;
#if UNITY_5_3_OR_NEWER
using UnityEngine;
#else
using System.Numerics;
#endif

namespace Igra
{
    /// <summary>Steps particles exactly, so that many short steps and one long one agree.</summary>
    public static unsafe partial class Particles
    {
        /// <summary>
        /// Advances positions and velocities. Speed falls by a factor of e in 1 / drag seconds. Forces are held through
        /// the step, impulses apply at its start, masses are 1 unless given, and drags add to the shared one; each of
        /// the four has an element per particle, or is empty.
        /// </summary>
        public static void Step(Span<Vector3> positions, Span<Vector3> velocities, float seconds, Vector3 gravity,
            float drag = 0, ReadOnlySpan<Vector3> forces = default, ReadOnlySpan<Vector3> impulses = default,
            ReadOnlySpan<float> masses = default, ReadOnlySpan<float> drags = default) =>
            Advance(positions, velocities, seconds, gravity, drag, forces, impulses, masses, drags);

        /// <summary>
        /// The form for Burst jobs. Positions and velocities are a number of bytes apart, so they may share a struct.
        /// </summary>
        public static Status Step(Vector3* positions, Vector3* velocities, int stride, int count, float seconds,
            Vector3 gravity, float drag = 0, Vector3* forces = null, Vector3* impulses = null, float* masses = null,
            float* drags = null) =>
            igra_particles_step(positions, stride, velocities, stride, count, seconds, &gravity, drag, forces,
                impulses, masses, drags);

        /// <summary>Changes both velocities, conserving momentum, and gives Found, if the bodies are closing.</summary>
        public static Outcome Collide(ref Impact impact)
        {
            Load();
            Outcome outcome;
            fixed (Impact* both = &impact) Check(Collide(both, 1, &outcome));
            return outcome;
        }

        /// <summary>Resolves each impact in place.</summary>
        public static void Collide(Span<Impact> impacts, Span<Outcome> outcomes)
        {
            Load();
            RequireRoom(outcomes.Length, impacts.Length, nameof(outcomes));
            fixed (Impact* both = impacts)
            fixed (Outcome* to = outcomes) Check(Collide(both, impacts.Length, to));
        }

        /// <summary>The form for Burst jobs: pointers in, a status out, and no exceptions.</summary>
        public static Status Collide(Impact* impacts, int count, Outcome* outcomes) =>
            igra_particles_collide(impacts, count, outcomes);

        private static void Advance<TVector>(Span<TVector> positions, Span<TVector> velocities, float seconds,
            TVector gravity, float drag, ReadOnlySpan<TVector> forces, ReadOnlySpan<TVector> impulses,
            ReadOnlySpan<float> masses, ReadOnlySpan<float> drags) where TVector : unmanaged
        {
            Load();
            int count = positions.Length;
            RequireLength(velocities.Length, count, nameof(velocities));
            if (!forces.IsEmpty) RequireLength(forces.Length, count, nameof(forces));
            if (!impulses.IsEmpty) RequireLength(impulses.Length, count, nameof(impulses));
            if (!masses.IsEmpty) RequireLength(masses.Length, count, nameof(masses));
            if (!drags.IsEmpty) RequireLength(drags.Length, count, nameof(drags));
            RequireApart<TVector>(positions, velocities);
            RequireApart(forces, positions);
            RequireApart(forces, velocities);
            RequireApart(impulses, positions);
            RequireApart(impulses, velocities);
            fixed (void* at = positions, speeds = velocities, pushes = forces.Pinnable(), kicks = impulses.Pinnable())
            fixed (float* weights = masses.Pinnable(), brakes = drags.Pinnable())
            {
                Check(sizeof(TVector) == sizeof(Vector2)
                    ? Step((Vector2*)at, (Vector2*)speeds, sizeof(Vector2), count, seconds, *(Vector2*)&gravity, drag,
                        (Vector2*)pushes, (Vector2*)kicks, weights, brakes)
                    : Step((Vector3*)at, (Vector3*)speeds, sizeof(Vector3), count, seconds, *(Vector3*)&gravity, drag,
                        (Vector3*)pushes, (Vector3*)kicks, weights, brakes));
            }
        }
    }
}
