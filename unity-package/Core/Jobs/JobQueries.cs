#nullable enable
using Unity.Collections;
using UnityEngine;

namespace Igra
{
    /// <summary>
    /// The views' batch queries on NativeArrays, for Burst jobs without unsafe code. A TPoint is a Vector3 or a float3,
    /// and in 2D a Vector2 or a float2. An output with too few slots, or a TPoint of another size, gives
    /// <see cref="Status.InvalidArgument"/>. `needed` is the length that a shared output should have.
    /// </summary>
    public static unsafe class JobQueries
    {
        private const Status Misfit = Status.InvalidArgument;

        /// <summary>Applies the affine part of a matrix to each point, in place.</summary>
        public static Status TransformPoints<TPoint>(Matrix4x4 matrix, NativeArray<TPoint> points)
            where TPoint : unmanaged =>
            sizeof(TPoint) != sizeof(Vector3) ? Misfit : Transforms.TransformPoints(&matrix,
                (Vector3*)points.In(), sizeof(Vector3), points.Length, (Vector3*)points.Out(), sizeof(Vector3));

        /// <summary>Writes a hit for each ray.</summary>
        public static Status Raycast(this CollisionWorldView world, NativeArray<RayQuery> rays, NativeArray<Hit> hits,
            CastOptions options = default) =>
            hits.Length < rays.Length ? Misfit : world.Raycast(rays.In(), null, rays.Length, hits.Out(), options);

        /// <summary>Writes a hit for each 2D ray.</summary>
        public static Status Raycast(this CollisionWorldView world, NativeArray<RayQuery2D> rays,
            NativeArray<Hit2D> hits, CastOptions options = default) =>
            hits.Length < rays.Length ? Misfit : world.Raycast(rays.In(), null, rays.Length, hits.Out(), options);

        /// <summary>Casts one ray, as from an IJobParallelFor.</summary>
        public static Status Raycast(this CollisionWorldView world, RayQuery ray, out Hit hit,
            CastOptions options = default)
        {
            Hit found = default;
            Status status = world.Raycast(&ray, null, 1, &found, options);
            hit = found;
            return status;
        }

        /// <summary>Writes a hit for each ray.</summary>
        public static Status Raycast(this CollisionMeshView mesh, NativeArray<RayQuery> rays, NativeArray<Hit> hits,
            CastOptions options = default) =>
            hits.Length < rays.Length ? Misfit : mesh.Raycast(rays.In(), rays.Length, hits.Out(), options);

        /// <summary>Writes the first hit of each swept body.</summary>
        public static Status Cast(this CollisionWorldView world, NativeArray<ShapeQuery> queries, NativeArray<Hit> hits,
            CastOptions options = default) =>
            hits.Length < queries.Length ? Misfit : world.Cast(queries.In(), queries.Length, hits.Out(), options);

        /// <summary>Writes the collider that is nearest each body.</summary>
        public static Status Nearest(this CollisionWorldView world, NativeArray<ShapeQuery> queries,
            NativeArray<Hit> hits, CastOptions options = default) =>
            hits.Length < queries.Length ? Misfit : world.Nearest(queries.In(), queries.Length, hits.Out(), options);

        /// <summary>Writes the colliders that each body touches.</summary>
        public static Status Overlap(this CollisionWorldView world, NativeArray<ShapeQuery> queries,
            NativeArray<Slots> slots, NativeArray<int> ids, out int needed, CastOptions options = default) =>
            slots.Length < queries.Length ? Refuse(out needed)
                : world.Overlap(queries.In(), queries.Length, slots.Out(), ids.Out(), ids.Length, out needed, options);

        /// <summary>Writes k slots for each position, nearest first, and how many of them were used.</summary>
        public static Status Nearest<TVector, TBox, TPoint>(this KdTreeView<TVector, TBox> tree,
            NativeArray<TPoint> positions, int k, NativeArray<Neighbor> neighbors, NativeArray<int> found)
            where TVector : unmanaged where TBox : unmanaged where TPoint : unmanaged =>
            sizeof(TPoint) != sizeof(TVector) || !HasRoom(positions.Length, k, neighbors.Length, found.Length) ? Misfit
                : tree.Nearest((TVector*)positions.In(), positions.Length, k, null, neighbors.Out(), found.Out());

        /// <summary>Writes k slots for each position, nearest first, and how many of them were used.</summary>
        public static Status Nearest<TVector, TBox, TPlane, TPoint>(this BoxTreeView<TVector, TBox, TPlane> tree,
            NativeArray<TPoint> positions, int k, NativeArray<Neighbor> neighbors, NativeArray<int> found)
            where TVector : unmanaged where TBox : unmanaged where TPlane : unmanaged where TPoint : unmanaged =>
            sizeof(TPoint) != sizeof(TVector) || !HasRoom(positions.Length, k, neighbors.Length, found.Length) ? Misfit
                : tree.Nearest((TVector*)positions.In(), positions.Length, k, null, neighbors.Out(), found.Out());

        /// <summary>Writes everything that each seeker sees, nearest first.</summary>
        public static Status Within<TVector, TBox>(this KdTreeView<TVector, TBox> tree, NativeArray<Seeker> seekers,
            NativeArray<Slots> slots, NativeArray<Neighbor> neighbors, out int needed)
            where TVector : unmanaged where TBox : unmanaged => slots.Length < seekers.Length ? Refuse(out needed)
                : tree.Within(seekers.In(), seekers.Length, slots.Out(), neighbors.Out(), neighbors.Length, out needed);

        /// <summary>Finds the cheapest path for each request.</summary>
        public static Status FindPaths(this PathGridView grid, NativeArray<PathRequest> requests,
            NativeArray<PathResult> paths, NativeArray<Cell> cells, out int needed) =>
            paths.Length < requests.Length ? Refuse(out needed)
                : grid.FindPaths(requests.In(), requests.Length, null, paths.Out(), cells.Out(), cells.Length,
                    out needed);

        /// <summary>Finds the cheapest path for each request.</summary>
        public static Status FindPaths(this PathGraphView graph, NativeArray<GraphRequest> requests,
            NativeArray<PathResult> paths, NativeArray<int> nodes, out int needed) =>
            paths.Length < requests.Length ? Refuse(out needed)
                : graph.FindPaths(requests.In(), requests.Length, null, paths.Out(), nodes.Out(), nodes.Length,
                    out needed);

        /// <summary>Finds a path for each request.</summary>
        public static Status FindPaths(this NavigationMeshView mesh, NativeArray<RouteRequest> requests,
            NativeArray<PathResult> paths, NativeArray<NavStep> steps, out int needed) =>
            paths.Length < requests.Length ? Refuse(out needed)
                : mesh.FindPaths(requests.In(), requests.Length, null, paths.Out(), steps.Out(), steps.Length,
                    out needed);

        /// <summary>Writes the field at each position.</summary>
        public static Status Sample<TPoint>(this FlowFieldView field, NativeArray<TPoint> positions,
            NativeArray<FlowSample> samples) where TPoint : unmanaged =>
            sizeof(TPoint) != sizeof(Vector3) || samples.Length < positions.Length ? Misfit
                : field.Sample((Vector3*)positions.In(), sizeof(Vector3), positions.Length, samples.Out());

        private static bool HasRoom(int queries, int k, int slots, int counts) =>
            slots >= (long)queries * k && counts >= queries;

        private static Status Refuse(out int needed)
        {
            needed = 0;
            return Misfit;
        }
    }
}
