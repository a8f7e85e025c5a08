#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace Igra.Components
{
    /// <summary>
    /// A graph whose waypoints are this object's children. Two are linked if the walker can go straight between.
    /// </summary>
    [AddComponentMenu("Igra/Waypoint Map"), DefaultExecutionOrder(300), Manual("unity-navigation")]
    public sealed class WaypointMap : NavigationMap, IBakeSource, IHasHandles
    {
        [Min(0), Tooltip("The longest link.")]
        public float maxLinkLength = 30;

        [Tooltip("Who walks here.")]
        public Walker walker = new Walker();

        [SerializeField, Tooltip("The baked graph and its scenery, if there are any.")]
        private BakedPart baked = new BakedPart();

        private readonly List<int> obstacles = new List<int>();
        private CollisionWorld? scenery;
        private PathGraph? graph;

        /// <summary>
        /// The native graph, whose nodes are numbered as the children are. Obstacles relink it when they move.
        /// </summary>
        public PathGraph Graph
        {
            get
            {
                CatchUp();
                return graph!;
            }
        }

        internal override GridPlane Plane => walker.Plane;

        BakedPart IBakeSource.Part => baked;
        bool IBakeSource.BakesWithBuild => true;

        void IHasHandles.ShowHandles(ISceneHandles handles)
        {
            foreach (Transform waypoint in transform) handles.Position(waypoint);
            if (transform.childCount > 0) handles.Range(transform.GetChild(0).position, ref maxLinkLength);
        }

        void IBakeSource.Survey(Fingerprint print)
        {
            print.Add(maxLinkLength);
            foreach (Transform waypoint in transform) print.Add(waypoint.localPosition);
            walker.Survey(print, this);
        }

        void IBakeable.Use(BakedPart part) => baked = part;

        void IBakeable.Bake(BakedScene file, BakedPart part)
        {
            using CollisionWorld world = walker.ReadScenery(this);
            using PathGraph fresh = Link(world);
            file.Add(part.name, world, Array.Empty<string>());
            file.Add(part.name, fresh);
        }

        internal override Outcome Search(Vector3 start, Vector3 goal, List<Vector3> corners) =>
            graph!.FindRoute(scenery!, Flat(start), Flat(goal), corners, walker.Options).Outcome;

        private protected override Matrix4x4 Build()
        {
            BakedScene? file = OpenBake();
            scenery = Own(file?.LoadWorld(baked.name) ?? walker.ReadScenery(this));
            graph = Own(file?.LoadGraph(baked.name) ?? Link(scenery));
            obstacles.Clear();
            return Matrix4x4.identity;
        }

        private protected override void KeepState(RollbackState state, bool isUndone)
        {
            state.Native(scenery!);
            state.Native(graph!);
            state.Items(obstacles);
        }

        private protected override void ApplyEdits(bool modifiersChanged)
        {
            if (!modifiersChanged || obstacles.Count + MapModifier.Active.Count == 0) return;
            CompleteJobs();
            scenery!.Remove(obstacles.AsSpan());
            obstacles.Clear();
            for (int i = 0; i < MapModifier.Active.Count; i++)
            {
                if (MapModifier.Active[i] is PathObstacle { Cost: 0 } wall)
                    obstacles.Add(scenery.Add(wall.Box.Solid(walker.is2D)));
            }
            using PathGraph relinked = Link(scenery);
            graph!.CopyFrom(relinked);
            Revision++;
        }

        private Vector3 Flat(Vector3 point) => walker.is2D ? new Vector3(point.x, point.y, 0) : point;

        private PathGraph Link(CollisionWorld world)
        {
            var waypoints = new Vector3[transform.childCount];
            for (int i = 0; i < waypoints.Length; i++) waypoints[i] = Flat(transform.GetChild(i).position);
            return PathGraph.FromWaypoints(world, waypoints, walker.Options, maxLinkLength);
        }

        private void OnDrawGizmos()
        {
            Gizmos.color = Color.cyan;
            foreach (Transform waypoint in transform) Gizmos.DrawWireSphere(waypoint.position, walker.radius);
            if (!IsReady) return;
            var (edges, nodes) = (new List<GraphEdge>(), new List<Vector3>());
            graph!.GetEdges(edges);
            graph.GetPositions(nodes);
            foreach (GraphEdge edge in edges) Gizmos.DrawLine(nodes[edge.From], nodes[edge.To]);
        }
    }
}
