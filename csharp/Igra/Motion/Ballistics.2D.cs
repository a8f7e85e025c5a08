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
    public static unsafe partial class Ballistics
    {
        /// <summary>Writes both launch arcs of each shot.</summary>
        public static void Aim(ReadOnlySpan<ShotQuery2D> shots, Span<Aim2D> aims) =>
            Aim(shots.As<ShotQuery2D, ShotQuery>(), aims.As<Aim2D, Aim>());

        /// <summary>The form for Burst jobs: pointers in, a status out, and no exceptions.</summary>
        public static Status Aim(ShotQuery2D* shots, int count, Aim2D* aims) => Aim((ShotQuery*)shots, count, (Aim*)aims);

        /// <summary>Both launch arcs, with the lead on a moving target.</summary>
        public static Aim2D Aim(ShotQuery2D shot) => Vectors.As<Aim, Aim2D>(Aim(*(ShotQuery*)&shot));

        /// <summary>Writes each throw's range, apex and time of flight.</summary>
        public static void Trajectories(ReadOnlySpan<Launch2D> launches, Span<Trajectory2D> trajectories) =>
            Trajectories(launches.As<Launch2D, Launch>(), trajectories.As<Trajectory2D, Trajectory>());

        /// <summary>The form for Burst jobs: pointers in, a status out, and no exceptions.</summary>
        public static Status Trajectories(Launch2D* launches, int count, Trajectory2D* trajectories) =>
            Trajectories((Launch*)launches, count, (Trajectory*)trajectories);

        /// <summary>A throw's range, apex and time of flight.</summary>
        public static Trajectory2D Trajectory(Launch2D launch) =>
            Vectors.As<Trajectory, Trajectory2D>(Trajectory(*(Launch*)&launch));

        /// <summary>
        /// Fills the points at even times from the start to some seconds, both included, as for an aiming line.
        /// </summary>
        public static void Arc(Launch2D launch, float seconds, Span<Vector2> points)
        {
            Load();
            fixed (Vector2* to = points) Check(Arc(launch, seconds, points.Length, to));
        }

        /// <summary>The form for Burst jobs: pointers in, a status out, and no exceptions.</summary>
        public static Status Arc(Launch2D launch, float seconds, int count, Vector2* points) =>
            igra_ballistics_arc_2d((Launch*)&launch, seconds, count, points);
    }
}
