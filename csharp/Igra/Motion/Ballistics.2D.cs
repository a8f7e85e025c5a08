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
    public static unsafe partial class Ballistics
    {
        /// <summary>Writes both launch arcs of each shot.</summary>
        public static void Aim(ReadOnlySpan<ShotQuery2D> shots, Span<Aim2D> aims)
        {
            Load();
            RequireRoom(aims.Length, shots.Length, nameof(aims));
            fixed (ShotQuery2D* shotsStart = shots.Pinnable())
            fixed (Aim2D* aimsStart = aims)
                Check((int)Aim(shotsStart, shots.Length, aimsStart));
        }

        /// <summary>The form for Burst jobs: pointers in, a status out, and no exceptions.</summary>
        public static Status Aim(ShotQuery2D* shots, int count, Aim2D* aims) =>
            (Status)igra_ballistics_aim((IgraShot*)shots, (uint)count, (IgraAim*)aims);

        /// <summary>Both launch arcs, with the lead on a moving target.</summary>
        public static Aim2D Aim(ShotQuery2D shot)
        {
            Load();
            Aim2D result;
            Check((int)Aim(&shot, 1, &result));
            return result;
        }

        /// <summary>Writes each throw's range, apex and time of flight.</summary>
        public static void Trajectories(ReadOnlySpan<Launch2D> launches, Span<Trajectory2D> trajectories)
        {
            Load();
            RequireRoom(trajectories.Length, launches.Length, nameof(trajectories));
            fixed (Launch2D* launchesStart = launches.Pinnable())
            fixed (Trajectory2D* trajectoriesStart = trajectories)
                Check((int)Trajectories(launchesStart, launches.Length, trajectoriesStart));
        }

        /// <summary>The form for Burst jobs: pointers in, a status out, and no exceptions.</summary>
        public static Status Trajectories(Launch2D* launches, int count, Trajectory2D* trajectories) =>
            (Status)igra_ballistics_trajectories((IgraLaunch*)launches, (uint)count, (IgraTrajectory*)trajectories);

        /// <summary>A throw's range, apex and time of flight.</summary>
        public static Trajectory2D Trajectory(Launch2D launch)
        {
            Load();
            Trajectory2D result;
            Check((int)Trajectories(&launch, 1, &result));
            return result;
        }

        /// <summary>
        /// Fills the points at even times from the start to some seconds, both included, as for an aiming line.
        /// </summary>
        public static void Arc(Launch2D launch, float seconds, Span<Vector2> points)
        {
            Load();
            fixed (Vector2* to = points) Check((int)Arc(launch, seconds, points.Length, to));
        }

        /// <summary>The form for Burst jobs: pointers in, a status out, and no exceptions.</summary>
        public static Status Arc(Launch2D launch, float seconds, int count, Vector2* points) =>
            (Status)igra_ballistics_arc_2d((IgraLaunch*)&launch, seconds, (uint)count, (IgraVec2*)points);
    }
}
