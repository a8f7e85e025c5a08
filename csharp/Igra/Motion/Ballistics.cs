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
    /// <summary>Throws and shots without drag, in closed form.</summary>
    public static unsafe partial class Ballistics
    {
        /// <summary>Writes both launch arcs of each shot.</summary>
        public static void Aim(ReadOnlySpan<ShotQuery> shots, Span<Aim> aims)
        {
            Load();
            RequireRoom(aims.Length, shots.Length, nameof(aims));
            fixed (ShotQuery* shotsStart = shots.Pinnable())
            fixed (Aim* aimsStart = aims)
                Check(Aim(shotsStart, shots.Length, aimsStart));
        }

        /// <summary>The form for Burst jobs: pointers in, a status out, and no exceptions.</summary>
        public static Status Aim(ShotQuery* shots, int count, Aim* aims) => igra_ballistics_aim(shots, count, aims);

        /// <summary>Both launch arcs, with the lead on a moving target.</summary>
        public static Aim Aim(ShotQuery shot)
        {
            Load();
            Aim result;
            Check(Aim(&shot, 1, &result));
            return result;
        }

        /// <summary>Writes each throw's range, apex and time of flight.</summary>
        public static void Trajectories(ReadOnlySpan<Launch> launches, Span<Trajectory> trajectories)
        {
            Load();
            RequireRoom(trajectories.Length, launches.Length, nameof(trajectories));
            fixed (Launch* launchesStart = launches.Pinnable())
            fixed (Trajectory* trajectoriesStart = trajectories)
                Check(Trajectories(launchesStart, launches.Length, trajectoriesStart));
        }

        /// <summary>The form for Burst jobs: pointers in, a status out, and no exceptions.</summary>
        public static Status Trajectories(Launch* launches, int count, Trajectory* trajectories) =>
            igra_ballistics_trajectories(launches, count, trajectories);

        /// <summary>A throw's range, apex and time of flight.</summary>
        public static Trajectory Trajectory(Launch launch)
        {
            Load();
            Trajectory result;
            Check(Trajectories(&launch, 1, &result));
            return result;
        }

        /// <summary>
        /// Fills the points at even times from the start to some seconds, both included, as for an aiming line.
        /// </summary>
        public static void Arc(Launch launch, float seconds, Span<Vector3> points)
        {
            Load();
            fixed (Vector3* to = points) Check(Arc(launch, seconds, points.Length, to));
        }

        /// <summary>The form for Burst jobs: pointers in, a status out, and no exceptions.</summary>
        public static Status Arc(Launch launch, float seconds, int count, Vector3* points) =>
            igra_ballistics_arc(&launch, seconds, count, points);
    }
}
