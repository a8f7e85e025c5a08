#nullable enable
using System;
using UnityEngine;

namespace Igra.Components
{
    /// <summary>Moves all the Path Agents of a map in one batch. They add one of these if the scene has none.</summary>
    [AddComponentMenu("Igra/Agent Crowd"), DefaultExecutionOrder(400)]
    public sealed class AgentCrowd : SteppedBehaviour
    {
        [Tooltip("Empty uses the scene's. With none, agents walk on open ground.")]
        public NavigationMap? map;

        [Tooltip("Without a map, walk in the XY plane.")]
        public bool is2D;

        [Tooltip("ORCA sees collisions coming. Separation is cheaper, and lets a horde squeeze.")]
        public Avoidance avoidance;

        [Min(0), Tooltip("The most nodes that path searches expand in a step. 0 is any number.")]
        public int maxNodes = 4096;

        internal readonly Roster<PathAgent> Agents = new Roster<PathAgent>();
        [NonSerialized] private PathAgent?[] byId = Array.Empty<PathAgent>();
        [NonSerialized] private Vector3[] positions = Array.Empty<Vector3>(), velocities = Array.Empty<Vector3>();
        private CrowdEvent[] events = Array.Empty<CrowdEvent>();
        private Crowd? crowd;
        private NavigationMap? ground;
        private int generation, revision;

        /// <summary>The native crowd, which lies in the map's own space.</summary>
        public Crowd Crowd => Prepared(ref crowd);

        internal GridPlane Plane { get; private set; }
        internal NavigationMap? Guide { get; private set; }
        internal Matrix4x4 ToWorld { get; private set; }
        internal Matrix4x4 ToMap { get; private set; }
        internal float Scale { get; private set; }

        internal void Leave(PathAgent agent)
        {
            Agents.Remove(agent);
            if (agent.Id == IgraLibrary.NoId) return;
            Crowd.Remove(agent.Id);
            if (agent.Id < byId.Length) byId[agent.Id] = null;
            agent.Id = IgraLibrary.NoId;
        }

        protected override void Create()
        {
            ground = map != null ? map : Hierarchy.Find<NavigationMap>(this);
            if (ground != null) ground.Prepare();
            (generation, revision, Guide) = (ground?.Generation ?? 0, -1, null);
            (ToWorld, ToMap, Scale) =
                (ground?.ToWorld ?? Matrix4x4.identity, ground?.ToMap ?? Matrix4x4.identity, ground?.Scale ?? 1);
            CrowdOptions options = CrowdOptions.Default;
            options.Plane = Plane = ground?.Plane ?? (is2D ? GridPlane.XY : GridPlane.XZ);
            (options.Avoidance, options.MaxNodes) = (avoidance, maxNodes);
            crowd = Own(new Crowd(options));
        }

        protected override void Release()
        {
            for (int i = 0; i < Agents.Count; i++)
            {
                if (Agents[i] is PathAgent agent) agent.Id = IgraLibrary.NoId;
            }
            Array.Clear(byId, 0, byId.Length);
        }

        protected override void OnDestroy()
        {
            Orphans.Keep(Agents);
            base.OnDestroy();
        }

        protected override void Advance(float seconds)
        {
            FollowMap();
            Agents.Compact();
            for (int i = 0; i < Agents.Count; i++) Agents[i]?.BeforeStep(this, seconds);
            if (byId.Length < Crowd.IdCount)
            {
                int room = 2 * Crowd.IdCount;
                (byId, positions, velocities) = (new PathAgent[room], new Vector3[room], new Vector3[room]);
            }
            ReadOnlySpan<CrowdEvent> happened = Crowd.Step(seconds, positions, velocities);
            if (events.Length < happened.Length) events = new CrowdEvent[2 * Mathf.Max(byId.Length, happened.Length)];
            happened.CopyTo(events);
            for (int i = 0; i < Agents.Count; i++)
            {
                if (!(Agents[i] is PathAgent agent) || agent.Id == IgraLibrary.NoId) continue;
                byId[agent.Id] = agent;
                agent.AfterStep(this, positions[agent.Id], velocities[agent.Id], seconds);
            }
            for (int i = 0; i < happened.Length; i++) byId[events[i].Agent]?.Raise(events[i].Kind);
        }

        /// <summary>
        /// On new ground the agents join a new crowd, where they stand and with the goals that they had.
        /// </summary>
        private void FollowMap()
        {
            if (ground != null) ground.Refresh();
            bool isGone = ground is object && ground == null, isReplaced = map != null && map != ground;
            if (isGone || isReplaced || (ground != null && ground.Generation != generation)) Rebuild();
            if (ground == null || ground.Revision == revision) return;
            revision = ground.Revision;
            Guide = ground.Carry(Crowd) ? null : ground;
        }
    }
}
