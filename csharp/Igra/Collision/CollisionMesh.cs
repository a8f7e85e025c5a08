#nullable enable
using System;
using System.Collections.Generic;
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
    /// <summary>Triangles, ready for queries. It never changes, so colliders and threads can share one.</summary>
    public sealed unsafe class CollisionMesh : NativeObject<CollisionMeshView>
    {
        /// <summary>Copies a mesh with three indices per triangle. A triangle's id is its place among them.</summary>
        public CollisionMesh(ReadOnlySpan<Vector3> vertices, ReadOnlySpan<int> indices)
        {
            if (indices.Length % 3 != 0)
                throw new ArgumentException($"Has {indices.Length} elements, but a triangle takes 3.", nameof(indices));
            IgraMesh handle;
            fixed (Vector3* points = vertices.Pinnable())
            fixed (int* corners = indices.Pinnable())
            {
                Check(igra_mesh_create(points, sizeof(Vector3), vertices.Length, corners, indices.Length / 3, null,
                    out handle));
            }
            Bits = handle.bits;
        }

        private CollisionMesh(Status status, IgraMesh handle)
        {
            Check(status);
            Bits = handle.bits;
        }

        internal new CollisionMeshView View => new CollisionMeshView(Handle);

        private protected override CollisionMeshView LendView() => View;

        internal IgraMesh Handle => new IgraMesh { bits = Bits };

        /// <summary>
        /// Copies a terrain. Sample (x, z) lies at (x, heights[z * columns + x], z) times the scale.
        /// <paramref name="solid"/> is empty, or has a value per cell, at z * (columns - 1) + x, with false for a hole.
        /// </summary>
        public static CollisionMesh Heightfield(int columns, int rows, ReadOnlySpan<float> heights, Vector3 scale,
            ReadOnlySpan<bool> solid = default)
        {
            Load();
            RequireLength(heights.Length, (long)columns * rows, nameof(heights));
            if (!solid.IsEmpty) RequireLength(solid.Length, (columns - 1L) * (rows - 1L), nameof(solid));
            fixed (float* samples = heights.Pinnable())
            fixed (bool* cells = solid.Pinnable())
            {
                return new CollisionMesh(igra_mesh_create_heightfield(Unsigned(columns, nameof(columns)),
                    Unsigned(rows, nameof(rows)), samples, (byte*)cells, &scale, null, out IgraMesh handle), handle);
            }
        }

        /// <summary>Copies a terrain from arrays indexed [z, x], as Unity's GetHeights and GetHoles return them.</summary>
        public static CollisionMesh Heightfield(float[,] heights, Vector3 scale, bool[,]? solid = null)
        {
            fixed (float* samples = heights)
            fixed (bool* cells = solid)
            {
                return Heightfield(heights.GetLength(1), heights.GetLength(0), new Span<float>(samples, heights.Length),
                    scale, new Span<bool>(cells, solid?.Length ?? 0));
            }
        }

        /// <summary>The solid convex hull of at least one point.</summary>
        public static CollisionMesh Hull(ReadOnlySpan<Vector3> points)
        {
            Load();
            fixed (Vector3* from = points.Pinnable())
                return new CollisionMesh(igra_mesh_create_hull(from, sizeof(Vector3), points.Length,
                    out IgraMesh handle), handle);
        }

        /// <summary>The solid convex hull of points in 2D.</summary>
        public static CollisionMesh ConvexPolygon(ReadOnlySpan<Vector2> points)
        {
            Load();
            fixed (Vector2* from = points.Pinnable())
                return new CollisionMesh(igra_mesh_create_polygon(from, points.Length, out IgraMesh handle), handle);
        }

        /// <summary>2D edges from each point to the next. An edge's front is on its right.</summary>
        public static CollisionMesh Chain(ReadOnlySpan<Vector2> points, bool isLoop = false)
        {
            Load();
            fixed (Vector2* from = points.Pinnable())
                return new CollisionMesh(igra_mesh_create_chain(from, points.Length, isLoop ? 1 : 0,
                    out IgraMesh handle), handle);
        }

        /// <summary>A tight body round the mesh.</summary>
        public Body Fit(FitKind kind)
        {
            Check(igra_mesh_fit(Handle, (int)kind, out Body body));
            return body;
        }

        /// <summary>Casts one ray.</summary>
        public Hit Raycast(Vector3 origin, Vector3 direction, float maxDistance = float.PositiveInfinity,
            CastOptions options = default) => Raycast(new RayQuery(origin, direction, maxDistance), options);

        /// <summary>Casts one ray.</summary>
        public Hit Raycast(RayQuery ray, CastOptions options = default)
        {
            Hit hit;
            Check(View.Raycast(&ray, 1, &hit, options));
            return hit;
        }

        /// <summary>Writes a hit for each ray. An invalid ray spoils its own hit only.</summary>
        public void Raycast(ReadOnlySpan<RayQuery> rays, Span<Hit> hits, CastOptions options = default)
        {
            RequireRoom(hits.Length, rays.Length, nameof(hits));
            fixed (RayQuery* from = rays.Pinnable())
            fixed (Hit* to = hits) Check(View.Raycast(from, rays.Length, to, options));
        }

        /// <summary>Fills the list with every place where a ray passes through the mesh, nearest first.</summary>
        public void RaycastAll(RayQuery ray, List<Hit> hits, CastOptions options = default) =>
            RaycastAll(new Span<RayQuery>(&ray, 1), stackalloc Slots[1], hits, options);

        /// <summary>Fills the list with every crossing of each ray, and says where each ray's are.</summary>
        public void RaycastAll(ReadOnlySpan<RayQuery> rays, Span<Slots> slots, List<Hit> hits,
            CastOptions options = default)
        {
            RequireRoom(slots.Length, rays.Length, nameof(slots));
            for (var fill = new ListFill<Hit>(hits); fill.Continues; fill.Finish(Fits(fill.Status)))
            {
                fixed (RayQuery* from = rays.Pinnable())
                fixed (Slots* parts = slots)
                fixed (Hit* to = fill.Room)
                    fill.Status = View.RaycastAll(from, rays.Length, parts, to, fill.Room.Length, out fill.Needed, options);
            }
        }

        private protected override void Destroy(ulong handle) => igra_mesh_destroy(new IgraMesh { bits = handle });
    }
}
