#nullable enable
using System;
using Unity.Collections;
using Unity.Jobs;
using UnityEngine;

namespace Igra
{
    /// <summary>
    /// The views' batches as jobs. Pass the handle to the owning component's AddJob, or use that component's own
    /// Schedule members, which do. An output with too few slots throws at once.
    /// </summary>
    public static unsafe class JobBatches
    {
        /// <summary>Writes a hit for each ray.</summary>
        public static JobHandle ScheduleRaycasts(this CollisionWorldView world, NativeArray<RayQuery> rays,
            NativeArray<Hit> hits, CastOptions options = default, JobHandle dependsOn = default)
        {
            RequireRoom(hits.Length, rays.Length, nameof(hits));
            return new RaycastJob { World = world, Rays = rays, Hits = hits, Options = options }.Schedule(dependsOn);
        }

        /// <summary>Writes the first hit of each swept body.</summary>
        public static JobHandle ScheduleCasts(this CollisionWorldView world, NativeArray<ShapeQuery> queries,
            NativeArray<Hit> hits, CastOptions options = default, JobHandle dependsOn = default)
        {
            RequireRoom(hits.Length, queries.Length, nameof(hits));
            return new CastJob { World = world, Queries = queries, Hits = hits, Options = options }.Schedule(dependsOn);
        }

        /// <summary>
        /// Writes the colliders that each body touches, and in needed[0] the length that ids should have.
        /// </summary>
        public static JobHandle ScheduleOverlaps(this CollisionWorldView world, NativeArray<ShapeQuery> queries,
            NativeArray<Slots> slots, NativeArray<int> ids, NativeArray<int> needed, CastOptions options = default,
            JobHandle dependsOn = default)
        {
            RequireRoom(slots.Length, queries.Length, nameof(slots));
            RequireRoom(needed.Length, 1, nameof(needed));
            var job = new OverlapJob
            {
                World = world,
                Queries = queries,
                Slots = slots,
                Ids = ids,
                Needed = needed,
                Options = options,
            };
            return job.Schedule(dependsOn);
        }

        /// <summary>Finds a path for each request, and writes in needed[0] the length that cells should have.</summary>
        public static JobHandle SchedulePaths(this PathGridView grid, NativeArray<PathRequest> requests,
            NativeArray<PathResult> paths, NativeArray<Cell> cells, NativeArray<int> needed, PathOptions options,
            JobHandle dependsOn = default)
        {
            RequireRoom(paths.Length, requests.Length, nameof(paths));
            RequireRoom(needed.Length, 1, nameof(needed));
            var job = new GridPathJob
            {
                Grid = grid,
                Requests = requests,
                Paths = paths,
                Cells = cells,
                Needed = needed,
                Options = options,
            };
            return job.Schedule(dependsOn);
        }

        /// <summary>Finds a path for each request, and writes in needed[0] the length that steps should have.</summary>
        public static JobHandle SchedulePaths(this NavigationMeshView mesh, NativeArray<RouteRequest> requests,
            NativeArray<PathResult> paths, NativeArray<NavStep> steps, NativeArray<int> needed, NavPathOptions options,
            JobHandle dependsOn = default)
        {
            RequireRoom(paths.Length, requests.Length, nameof(paths));
            RequireRoom(needed.Length, 1, nameof(needed));
            var job = new MeshPathJob
            {
                Mesh = mesh,
                Requests = requests,
                Paths = paths,
                Steps = steps,
                Needed = needed,
                Options = options,
            };
            return job.Schedule(dependsOn);
        }

        /// <summary>Writes k slots for each seeker, nearest first, and how many of them were used.</summary>
        public static JobHandle ScheduleNearest(this KdTreeView<Vector3, Aabb> tree, NativeArray<Seeker> seekers, int k,
            NativeArray<Neighbor> neighbors, NativeArray<int> found, JobHandle dependsOn = default)
        {
            if (k < 1) throw new ArgumentOutOfRangeException(nameof(k), k, "Must be at least 1.");
            RequireRoom(neighbors.Length, (long)seekers.Length * k, nameof(neighbors));
            RequireRoom(found.Length, seekers.Length, nameof(found));
            var job = new NearestJob { Tree = tree, Seekers = seekers, K = k, Neighbors = neighbors, Found = found };
            return job.Schedule(dependsOn);
        }

        private static void RequireRoom(int length, long needed, string name)
        {
            if (length < needed) throw new ArgumentException($"It has {length} elements, and needs {needed}.", name);
        }

        // A job has no caller to return a status to. Unity logs what it throws.
        private static void Require(Status status)
        {
            if (status != Status.Ok && status != Status.BufferTooSmall)
                throw new InvalidOperationException($"An Igra job ended with the status {status}.");
        }

        // Each is one native call, which spreads over Igra's own threads, so Burst would gain nothing.
        private struct RaycastJob : IJob
        {
            public CollisionWorldView World;
            public CastOptions Options;
            [ReadOnly] public NativeArray<RayQuery> Rays;
            public NativeArray<Hit> Hits;

            public void Execute() => Require(World.Raycast(Rays, Hits, Options));
        }

        private struct CastJob : IJob
        {
            public CollisionWorldView World;
            public CastOptions Options;
            [ReadOnly] public NativeArray<ShapeQuery> Queries;
            public NativeArray<Hit> Hits;

            public void Execute() => Require(World.Cast(Queries, Hits, Options));
        }

        private struct OverlapJob : IJob
        {
            public CollisionWorldView World;
            public CastOptions Options;
            [ReadOnly] public NativeArray<ShapeQuery> Queries;
            public NativeArray<Slots> Slots;
            public NativeArray<int> Ids, Needed;

            public void Execute() => Require(World.Overlap(Queries, Slots, Ids, out *Needed.Out(), Options));
        }

        private struct NearestJob : IJob
        {
            public KdTreeView<Vector3, Aabb> Tree;
            public int K;
            [ReadOnly] public NativeArray<Seeker> Seekers;
            public NativeArray<Neighbor> Neighbors;
            public NativeArray<int> Found;

            public void Execute() =>
                Require(Tree.Nearest(Seekers.In(), Seekers.Length, K, Neighbors.Out(), Found.Out()));
        }

        private struct GridPathJob : IJob
        {
            public PathGridView Grid;
            public PathOptions Options;
            [ReadOnly] public NativeArray<PathRequest> Requests;
            public NativeArray<PathResult> Paths;
            public NativeArray<Cell> Cells;
            public NativeArray<int> Needed;

            public void Execute()
            {
                PathOptions options = Options;
                Require(Grid.FindPaths(Requests.In(), Requests.Length, &options, Paths.Out(), Cells.Out(), Cells.Length,
                    out *Needed.Out()));
            }
        }

        private struct MeshPathJob : IJob
        {
            public NavigationMeshView Mesh;
            public NavPathOptions Options;
            [ReadOnly] public NativeArray<RouteRequest> Requests;
            public NativeArray<PathResult> Paths;
            public NativeArray<NavStep> Steps;
            public NativeArray<int> Needed;

            public void Execute()
            {
                NavPathOptions options = Options;
                Require(Mesh.FindPaths(Requests.In(), Requests.Length, &options, Paths.Out(), Steps.Out(), Steps.Length,
                    out *Needed.Out()));
            }
        }
    }
}
