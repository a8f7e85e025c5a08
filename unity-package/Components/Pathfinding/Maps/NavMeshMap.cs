#nullable enable
#if IGRA_AI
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
    /// The NavMesh that Unity has baked, with its areas' costs. Call Rebuild after Unity changes or loads it.
    /// </summary>
    [AddComponentMenu("Igra/NavMesh Map"), DefaultExecutionOrder(300), Manual("unity-navigation")]
    public sealed class NavMeshMap : MeshMap, IBakeSource
    {
        private const float LeastSeamHeight = 0.4f;

        [Tooltip("Unity's triangulation leaves its own links out, so list them here, or add Navigation Links.")]
        public List<MapLink> links = new List<MapLink>();

        [Tooltip("The mesh stands upright in the XY plane.")]
        public bool is2D;

        [Min(0)]
        [Tooltip("The place in the Navigation window's list of the agent type that it was baked for. Obstacles are " +
            "grown by its radius.")]
        public int agentType;

        [Tooltip("Unity's triangles cut through hills, so they are laid on the colliders of these layers.")]
        public LayerMask ground = -1;

        [Min(0.01f), Tooltip("How far the mesh may be above or below that ground.")]
        public float heightError = 0.1f;

        [SerializeField, Tooltip("The baked mesh, if there is one.")]
        private BakedPart baked = new BakedPart();

        internal override GridPlane Plane => is2D ? GridPlane.XY : GridPlane.XZ;

        BakedPart IBakeSource.Part => baked;

        // Unity gives the NavMesh of whichever scenes are open, which during a build need not be this one.
        bool IBakeSource.BakesWithBuild => false;

        private NavMeshBuildSettings Agent =>
            NavMesh.GetSettingsByIndex(Mathf.Clamp(agentType, 0, NavMesh.GetSettingsCount() - 1));
        private Walker Ground => new Walker { layers = is2D ? default : ground };

        private NavLink[] Jumps => links.FindAll(link => link.from != null && link.to != null)
            .ConvertAll(link => new NavLink(link.from!.position, link.to!.position, !link.oneWay)).ToArray();

        void IBakeSource.Survey(Fingerprint print)
        {
            // A player that has the bake may have no NavMesh of Unity's.
            print.AddForEditor(NavMesh.CalculateTriangulation().vertices.AsSpan());
            print.Add(is2D ? 1 : 0, heightError, agentType);
            foreach (MapLink link in links)
            {
                print.AddPose(link.from);
                print.AddPose(link.to);
                print.Add(link.oneWay ? 1 : 0);
            }
            Ground.Survey(print, this);
        }

        void IBakeable.Use(BakedPart part) => baked = part;

        void IBakeable.Bake(BakedScene file, BakedPart part)
        {
            using NavigationMesh fresh = MakeMesh();
            file.Add(part.name, fresh);
        }

        private protected override float UsualCostOf(int area) => Mathf.Clamp(NavMesh.GetAreaCost(area), 1, 1024);

        private protected override NavigationMesh MakeMesh()
        {
            NavMeshTriangulation triangles = NavMesh.CalculateTriangulation();
            if (triangles.indices.Length == 0)
            {
                return baked.Open()?.LoadMesh(baked.name)
                    ?? throw new InvalidOperationException($"\"{name}\" found no NavMesh. Bake one in Unity first.");
            }
            NavigationMeshOptions joining = NavigationMeshOptions.Default;
            (joining.Plane, joining.Radius, joining.Height) = (Plane, Agent.agentRadius, Agent.agentHeight);
            joining.StepHeight = Mathf.Max(Agent.agentClimb, LeastSeamHeight);
            List<Component> scenery = Ground.Scenery(this);
            if (scenery.Count > 0)
            {
                using ColliderMirror mirror = Ground.Mirror(this, scenery);
                triangles = new Drape(mirror.World, heightError, joining.StepHeight).Lay(triangles);
            }
            var made = new NavigationMesh(triangles.vertices, triangles.indices, triangles.areas, Jumps, joining);
            if (made.SkippedLinks > 0)
                Debug.LogWarning($"\"{name}\" skipped {made.SkippedLinks} links that end off the mesh.", this);
            return made;
        }

        private protected override void OnDrawGizmosSelected()
        {
            base.OnDrawGizmosSelected();
            Gizmos.color = Color.cyan;
            foreach (NavLink link in Jumps) Gizmos.DrawLine(link.From, link.To);
        }
    }
}
#endif
