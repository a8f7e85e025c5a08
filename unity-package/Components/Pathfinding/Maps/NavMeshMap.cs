#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.AI;

namespace Igra.Components
{
    /// <summary>A jump, a ladder or a door between two places on a navigation mesh.</summary>
    [Serializable]
    public struct MapLink
    {
        [Tooltip("Where it starts.")]
        public Transform? from;

        [Tooltip("Where it lands.")]
        public Transform? to;

        [Tooltip("It cannot be crossed backwards.")]
        public bool oneWay;
    }

    /// <summary>
    /// The NavMesh that Unity has baked, with its areas' costs. Call Rebuild after it is carved or loaded. Path
    /// Obstacles do not block it.
    /// </summary>
    [AddComponentMenu("Igra/NavMesh Map"), DefaultExecutionOrder(300)]
    public sealed class NavMeshMap : NavigationMap, IBakeable
    {
        private const int Areas = 32;

        [Tooltip("Unity's triangulation leaves its own links out, so list them here.")]
        public List<MapLink> links = new List<MapLink>();

        [Tooltip("The mesh stands upright in the XY plane.")]
        public bool is2D;

        [SerializeField, Tooltip("The baked mesh, if there is one.")]
        private BakedPart baked = new BakedPart();

        private readonly List<NavStep> steps = new List<NavStep>();
        [NonSerialized] private NavPathOptions options;
        private NavigationMesh? mesh;
        private bool hasWarned;

        /// <summary>The native mesh, for batches and jobs.</summary>
        public NavigationMesh Mesh => Prepared(ref mesh);

        internal override GridPlane Plane => is2D ? GridPlane.XY : GridPlane.XZ;

        /// <summary>Sets what a unit of length costs in an area, until the next rebuild. 0 closes the area.</summary>
        public void SetAreaCost(int area, float cost)
        {
            Prepare();
            options.SetCost(area, cost);
            Revision++;
        }

        void IBakeable.Use(BakedPart part) => baked = part;

        void IBakeable.Bake(BakedScene file, BakedPart part)
        {
            using NavigationMesh fresh = Triangulate();
            file.Add(part.name, fresh);
        }

        internal override bool Carry(Crowd crowd)
        {
            crowd.Mesh = Mesh;
            for (int area = 0; area < Areas; area++) crowd.SetAreaCost(area, options.GetCost(area));
            return true;
        }

        internal override Outcome Search(Vector3 start, Vector3 goal, List<Vector3> corners)
        {
            Outcome outcome = Mesh.FindPath(start, goal, steps, options).Outcome;
            corners.Clear();
            foreach (NavStep step in steps) corners.Add(step.Point);
            return outcome;
        }

        private protected override Matrix4x4 Build()
        {
            mesh = Own(baked.Open()?.LoadMesh(baked.name) ?? Triangulate());
            options = NavPathOptions.Default;
            options.Partial = true;
            for (int area = 0; area < Areas; area++)
                options.SetCost(area, Mathf.Clamp(NavMesh.GetAreaCost(area), 1, 1024));
            return Matrix4x4.identity;
        }

        private protected override void ApplyEdits(bool obstaclesChanged)
        {
            for (int i = 0; obstaclesChanged && !hasWarned && i < PathObstacle.Active.Count; i++)
            {
                if (!(PathObstacle.Active[i] is PathObstacle obstacle)) continue;
                hasWarned = true;
                Debug.LogWarning($"The NavMesh Map \"{name}\" ignores Path Obstacles such as \"{obstacle.name}\". " +
                    "Carve the mesh with a NavMesh Obstacle and call Rebuild, or close an area.", obstacle);
            }
        }

        private NavigationMesh Triangulate()
        {
            NavMeshTriangulation triangles = NavMesh.CalculateTriangulation();
            if (triangles.indices.Length == 0)
                throw new InvalidOperationException($"\"{name}\" found no NavMesh. Bake one in Unity first.");
            NavLink[] jumps = links.FindAll(link => link.from != null && link.to != null)
                .ConvertAll(link => new NavLink(link.from!.position, link.to!.position, !link.oneWay)).ToArray();
            NavigationMeshOptions joining = NavigationMeshOptions.Default;
            joining.Plane = Plane;
            var made = new NavigationMesh(triangles.vertices, triangles.indices, triangles.areas, jumps, joining);
            if (made.SkippedLinks > 0)
                Debug.LogWarning($"\"{name}\" skipped {made.SkippedLinks} links that end off the mesh.", this);
            return made;
        }

        private void OnDrawGizmosSelected()
        {
            Gizmos.color = Color.cyan;
            foreach (MapLink link in links)
            {
                if (link.from != null && link.to != null) Gizmos.DrawLine(link.from.position, link.to.position);
            }
        }
    }
}
