#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using Unity.Collections;
using Unity.Jobs;
using UnityEngine;

namespace Igra.Components
{
    /// <summary>
    /// A navigation mesh in the world's space. Path Obstacles carve it, Area Volumes give it areas, and Navigation
    /// Links join its parts.
    /// </summary>
    public abstract class MeshMap : NavigationMap
    {
        /// <summary>How many areas there are.</summary>
        public const int Areas = 32;

        [Tooltip("Draw the mesh in the Game view too. The Scene view shows it while this object is selected.")]
        public bool showInGame;

        private readonly List<NavStep> steps = new List<NavStep>();
        private readonly MeshEdits edits = new MeshEdits();

        // Those that scripts have set. The rest are NaN.
        private readonly float[] setCosts = new float[Areas];
        [NonSerialized] private NavPathOptions options;
        private NavigationMesh? mesh;
        private MeshPicture? picture;

        /// <summary>The native mesh, to query or change, once the jobs that read it have ended.</summary>
        public NavigationMesh Mesh
        {
            get
            {
                CatchUp();
                CompleteJobs();
                return mesh!;
            }
        }

        /// <summary>The native mesh for a job of your own, whose handle goes to AddJob.</summary>
        public NavigationMeshView View
        {
            get
            {
                CatchUp();
                return mesh!.View;
            }
        }

        /// <summary>What a unit of length costs in an area. 0 is closed.</summary>
        public float GetAreaCost(int area)
        {
            Prepare();
            return options.GetCost(area);
        }

        /// <summary>Sets what a unit of length costs in an area, until the next rebuild. 0 closes the area.</summary>
        public void SetAreaCost(int area, float cost)
        {
            if (cost != 0 && !(cost >= 1 / 1024f && cost <= 1024))
                throw new ArgumentOutOfRangeException(nameof(cost), cost, "Must be 0, or from 1/1024 to 1024.");
            Prepare();
            options.SetCost(area, cost);
            setCosts[area] = cost;
            Revision++;
        }

        /// <summary>
        /// Finds paths in a job, as FindPath does, and writes in needed[0] the length that steps should have. The map's
        /// next change waits for it.
        /// </summary>
        public JobHandle SchedulePaths(NativeArray<RouteRequest> requests, NativeArray<PathResult> paths,
            NativeArray<NavStep> steps, NativeArray<int> needed, JobHandle dependsOn = default) =>
            AddJob(View.SchedulePaths(requests, paths, steps, needed, options, dependsOn));

        /// <summary>The component behind one of the mesh's links, or null.</summary>
        public NavigationLink? LinkOf(int id) => edits.LinkOf(id);

        internal override bool Carry(Crowd crowd)
        {
            crowd.Mesh = mesh;
            return true;
        }

        internal override void Price(Crowd crowd, int profile, int areaMask)
        {
            for (int area = 0; area < Areas; area++)
                crowd.SetProfileAreaCost(profile, area, (areaMask >> area & 1) != 0 ? options.GetCost(area) : 0);
        }

        internal override Outcome Search(Vector3 start, Vector3 goal, List<Vector3> corners)
        {
            Outcome outcome = mesh!.FindPath(OnPlane(start), OnPlane(goal), steps, options).Outcome;
            corners.Clear();
            foreach (NavStep step in steps) corners.Add(step.Point);
            return outcome;
        }

        protected override byte[] Snapshot() => MemoryMarshal.AsBytes(setCosts.AsSpan()).ToArray();

        protected override void Restore(byte[] snapshot)
        {
            Span<float> costs = MemoryMarshal.Cast<byte, float>(snapshot.AsSpan());
            for (int area = 0; area < Areas; area++)
            {
                if (!float.IsNaN(costs[area])) SetAreaCost(area, costs[area]);
            }
        }

        /// <summary>The floor alone, for the map to own.</summary>
        private protected abstract NavigationMesh MakeMesh();

        private protected abstract float UsualCostOf(int area);

        private protected sealed override Matrix4x4 Build()
        {
            (mesh, picture) = (Own(OpenBake()?.LoadMesh(((IBakeSource)this).Part.name) ?? MakeMesh()), null);
            edits.Forget();
            options = NavPathOptions.Default;
            options.Partial = true;
            for (int area = 0; area < Areas; area++) options.SetCost(area, UsualCostOf(area));
            Array.Fill(setCosts, float.NaN);
            return Matrix4x4.identity;
        }

        private protected override void KeepState(RollbackState state, bool isUndone)
        {
            state.Native(mesh!);
            state.Field(ref options);
            state.Block(setCosts.AsSpan());
            edits.KeepState(state);
        }

        private protected override void ApplyEdits(bool modifiersChanged)
        {
            if (!modifiersChanged) return;
            CompleteJobs();
            long before = mesh!.Revision;
            edits.Apply(mesh, Plane == GridPlane.XY);
            if (mesh.Revision != before) Revision++;
        }

        private protected override Vector3? Sample(Vector3 point, float maxDistance) =>
            mesh!.Nearest(OnPlane(point), maxDistance) is { Found: true } nearest ? AtDepthOf(point, nearest.Point)
            : (Vector3?)null;

        private protected override Vector3 Slide(Vector3 from, Vector3 to)
        {
            NavPlace start = mesh!.Locate(OnPlane(from), options);
            return start.Found ? AtDepthOf(to, mesh.Slide(start, OnPlane(to) - start.Point, options).End.Point) : to;
        }

        private protected override void Update()
        {
            base.Update();
            if (showInGame && IsReady) Picture().Draw(gameObject.layer);
        }

        /// <summary>Shows the mesh as it is in Play, and otherwise as it was baked.</summary>
        private protected virtual void OnDrawGizmosSelected()
        {
#if UNITY_EDITOR
            if (IsReady && !showInGame) Picture().DrawNow();
            if (!IsReady) MeshPicture.OfBake(((IBakeSource)this).Part, Plane)?.DrawNow();
#endif
        }

        private MeshPicture Picture() => (picture ??= Own(new MeshPicture(Plane))).Follow(mesh!);

        private Vector3 OnPlane(Vector3 point) => AtDepthOf(Vector3.zero, point);

        private Vector3 AtDepthOf(Vector3 other, Vector3 point) =>
            Plane == GridPlane.XY ? new Vector3(point.x, point.y, other.z) : point;
    }
}
