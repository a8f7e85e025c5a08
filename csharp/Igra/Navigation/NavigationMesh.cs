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
    /// <summary>Where agents can walk: any number of floors, with their obstacles, volumes and links.</summary>
    public sealed unsafe partial class NavigationMesh : NativeObject<NavigationMeshView>, IRollbackObject
    {
        /// <summary>
        /// Joins triangles into a mesh. It takes the three arrays of Unity's NavMesh.CalculateTriangulation as they
        /// are.
        /// </summary>
        public NavigationMesh(ReadOnlySpan<Vector3> vertices, ReadOnlySpan<int> indices, ReadOnlySpan<int> areas =
            default, ReadOnlySpan<NavLink> links = default, NavigationMeshOptions? options = null)
        {
            int triangles = indices.Length / 3;
            RequireLength(indices.Length, 3 * triangles, nameof(indices));
            if (!areas.IsEmpty) RequireLength(areas.Length, triangles, nameof(areas));
            NavigationMeshOptions chosen = options ?? NavigationMeshOptions.Default;
            IgraNavMesh handle;
            fixed (Vector3* v = vertices.Pinnable())
            fixed (int* i = indices.Pinnable(), a = areas.Pinnable())
            fixed (NavLink* l = links.Pinnable())
            {
                Check(igra_navmesh_create(v, sizeof(Vector3), vertices.Length, i, triangles, a, l, links.Length,
                    &chosen, out handle));
            }
            Bits = handle.bits;
        }

        private NavigationMesh(ReadOnlySpan<byte> bytes)
        {
            IgraNavMesh handle;
            fixed (byte* from = bytes.Pinnable()) Check(igra_navmesh_load(from, bytes.Length, out handle));
            Bits = handle.bits;
        }

        /// <summary>The number of triangles in use.</summary>
        public int TriangleCount => Info().TriangleCount;

        /// <summary>How many triangles were left out for having no area when seen from above.</summary>
        public int SkippedTriangles => Info().SkippedTriangles;

        /// <summary>How many links were left out for having an end too far from the mesh.</summary>
        public int SkippedLinks => Info().SkippedLinks;

        internal new NavigationMeshView View => new NavigationMeshView(Handle);

        private protected override NavigationMeshView LendView() => View;

        internal IgraNavMesh Handle => new IgraNavMesh { bits = Bits };

        /// <summary>The mesh that was saved, with the same ids and paths.</summary>
        public static NavigationMesh Load(ReadOnlySpan<byte> bytes) => new NavigationMesh(bytes);

        /// <summary>The mesh as bytes that load on any machine.</summary>
        public byte[] Save() => Saved();

        /// <summary>The nearest point of the mesh to a position.</summary>
        public NavPoint Nearest(Vector3 position, float maxDistance = float.PositiveInfinity)
        {
            NavPoint point;
            Check(View.Nearest(&position, 1, maxDistance, &point));
            return point;
        }

        /// <summary>The nearest point of the mesh to each position.</summary>
        public void Nearest(ReadOnlySpan<Vector3> positions, Span<NavPoint> points,
            float maxDistance = float.PositiveInfinity)
        {
            RequireRoom(points.Length, positions.Length, nameof(points));
            fixed (Vector3* from = positions.Pinnable())
            fixed (NavPoint* to = points)
            {
                Check(View.Nearest(from, positions.Length, maxDistance, to));
            }
        }

        /// <summary>A point spread evenly over the whole surface.</summary>
        public NavPoint RandomPoint(ref SeededRandom random)
        {
            NavPoint point;
            fixed (SeededRandom* state = &random) Check(View.RandomPoints(state, 1, &point));
            return point;
        }

        /// <summary>Walks straight toward a goal, on the start's floor, over open areas and without links.</summary>
        public NavWalk Walk(Vector3 start, Vector3 goal, in NavPathOptions? options = null)
        {
            NavWalk walk;
            Walk(stackalloc[] { new RouteRequest(start, goal) }, new Span<NavWalk>(&walk, 1), options);
            return walk;
        }

        /// <summary>Walks straight from each start toward its goal.</summary>
        public void Walk(ReadOnlySpan<RouteRequest> requests, Span<NavWalk> walks, in NavPathOptions? options = null)
        {
            RequireRoom(walks.Length, requests.Length, nameof(walks));
            NavPathOptions chosen = options.GetValueOrDefault();
            fixed (RouteRequest* from = requests.Pinnable())
            fixed (NavWalk* to = walks)
            {
                Check(View.Walk(from, requests.Length, options.HasValue ? &chosen : null, to));
            }
        }

        /// <summary>Replaces the list with the cheapest path.</summary>
        public PathResult FindPath(Vector3 start, Vector3 goal, List<NavStep> steps, in NavPathOptions? options = null)
        {
            PathResult path;
            FindPaths(stackalloc[] { new RouteRequest(start, goal) }, new Span<PathResult>(&path, 1), steps, options);
            return path;
        }

        /// <summary>
        /// Replaces the list with the steps of all the paths; each result says which part is its own.
        /// </summary>
        public void FindPaths(ReadOnlySpan<RouteRequest> requests, Span<PathResult> paths, List<NavStep> steps,
            in NavPathOptions? options = null)
        {
            RequireRoom(paths.Length, requests.Length, nameof(paths));
            NavPathOptions chosen = options.GetValueOrDefault();
            fixed (RouteRequest* from = requests.Pinnable())
            fixed (PathResult* results = paths)
            {
                int needed;
                do
                {
                    NavStep[] spare = SpareBuffer<NavStep>.Items;
                    fixed (NavStep* to = spare)
                        Fits(View.FindPaths(from, requests.Length, options.HasValue ? &chosen : null, results, to,
                            spare.Length, out needed));
                }
                while (!SpareBuffer<NavStep>.Deliver(needed, steps));
            }
        }

        /// <summary>Becomes the same as another.</summary>
        public void CopyFrom(NavigationMesh source) =>
            Copied(igra_navmesh_copy(Handle, new IgraNavMesh { bits = BitsOf(source) }), source);

        /// <inheritdoc/>
        public ulong Hash() => Hashed(igra_navmesh_hash(Handle, out ulong hash), hash);

        private protected override Status SaveTo(byte* bytes, int capacity, out int needed) =>
            igra_navmesh_save(Handle, bytes, capacity, out needed);

        private protected override void Destroy(ulong handle) =>
            igra_navmesh_destroy(new IgraNavMesh { bits = handle });

        private NavMeshInfo Info()
        {
            Check(igra_navmesh_info(Handle, out NavMeshInfo info));
            return info;
        }
    }
}
