#nullable enable
using System;
using System.Collections.Generic;
using Unity.Jobs;
using UnityEngine;

namespace Igra.Components
{
    /// <summary>Moves all the Path Agents of a map in one batch. They add one of these if the scene has none.</summary>
    [AddComponentMenu("Igra/Agent Crowd"), DefaultExecutionOrder(400), Manual("unity-navigation")]
    public sealed partial class AgentCrowd : SteppedBehaviour
    {
        private const int Profiles = 32;

        [Tooltip("Empty uses the scene's. With none, agents walk on open ground.")]
        public NavigationMap? map;

        [Tooltip("Without a map, walk in the XY plane.")]
        public bool is2D;

        [Tooltip("ORCA sees collisions coming. Separation is cheaper, and lets a horde squeeze.")]
        public Avoidance avoidance;

        [Min(0), Tooltip("The most nodes that path searches expand in a step. 0 is any number.")]
        public int maxNodes = 4096;

        [Tooltip("Step in a job from Update to LateUpdate, where the agents then move. Not with a fixed step.")]
        public bool stepInJob;

        internal readonly Roster<PathAgent> Agents = new Roster<PathAgent>();
        internal readonly GuidedRoute Routes = new GuidedRoute();

        /// <summary>Those that have found no way on waypoints in this step.</summary>
        internal readonly List<PathAgent> Lost = new List<PathAgent>();

        private readonly List<PathAgent?> byId = new List<PathAgent?>();

        // The area mask of each of the crowd's profiles.
        private readonly List<int> masks = new List<int>();
        [NonSerialized] private float? scheduledSeconds;
        private Crowd? crowd;
        private CrowdStep? step;
        private TransformBatch? poses;
        private NavigationMap? ground;
        private int generation, revision;

        /// <summary>
        /// The native crowd, which lies in the map's own space, once any job that steps it has ended.
        /// </summary>
        public Crowd Crowd
        {
            get
            {
                CompleteJobs();
                return Prepared(ref crowd);
            }
        }

        internal GridPlane Plane { get; private set; }
        internal NavigationMap? Guide { get; private set; }
        internal Matrix4x4 ToWorld { get; private set; }
        internal Matrix4x4 ToMap { get; private set; }
        internal float Scale { get; private set; }
        internal TransformBatch Poses => poses!;

        internal NavigationMap? Ground
        {
            get
            {
                Prepare();
                return ground != null ? ground : null;
            }
        }

        /// <summary>
        /// Starts a step as a job, with the agents' orders and settings as they are now. They move, and raise their
        /// events, at <see cref="CompleteStep"/>. The map's next change waits for the job.
        /// </summary>
        public JobHandle ScheduleStep(float seconds, JobHandle dependsOn = default)
        {
            BeginStep(seconds);
            Brief(seconds);
            JobHandle job = AddJob(step!.Schedule(crowd!, seconds, dependsOn));
            if (ground != null) ground.AddJob(job);
            scheduledSeconds = seconds;
            JobHandle.ScheduleBatchedJobs();
            return job;
        }

        /// <summary>
        /// Waits for a scheduled step, and moves the agents. LateUpdate and the next step do so by themselves.
        /// </summary>
        public void CompleteStep()
        {
            if (!(scheduledSeconds is float seconds)) return;
            scheduledSeconds = null;
            CompleteJobs();
            step!.Collect(crowd!, seconds);
            Deliver(seconds);
        }

        internal PathAgent? AgentOf(int id) => id < byId.Count ? byId[id] : null;

        /// <summary>A vector of the world, without its part that leaves the crowd's plane.</summary>
        internal Vector3 Flatten(Vector3 vector) =>
            Vector3.ProjectOnPlane(vector,
                ToWorld.MultiplyVector(Plane == GridPlane.XZ ? Vector3.up : Vector3.forward));

        /// <summary>
        /// A position in the map's space. In 2D it loses its depth, which to a crowd would be another floor.
        /// </summary>
        internal Vector3 OnMap(Vector3 position)
        {
            Vector3 point = ToMap.MultiplyPoint3x4(position);
            return Plane == GridPlane.XY ? new Vector3(point.x, point.y, 0) : point;
        }

        internal void Enrol(PathAgent agent, int id)
        {
            while (byId.Count <= id) byId.Add(null);
            (byId[id], agent.Id) = (agent, id);
        }

        internal void Leave(PathAgent agent)
        {
            Agents.Remove(agent);
            poses?.Leave(agent.Row, agent.transform);
            if (!agent.HasJoined) return;
            Crowd.Remove(agent.Id);
            (byId[agent.Id], agent.Id) = (null, IgraLibrary.NoId);
        }

        internal int ProfileOf(int areaMask)
        {
            int profile = masks.IndexOf(areaMask);
            if (profile >= 0) return profile;
            if (masks.Count < Profiles) masks.Add(areaMask);
            profile = masks[masks.Count - 1] == areaMask ? masks.Count - 1 : SpareProfile();
            masks[profile] = areaMask;
            if (ground != null) ground.Price(crowd!, profile, areaMask);
            return profile;
        }

        internal override void StepByItself(float seconds)
        {
            if (stepInJob && !fixedStep) ScheduleStep(seconds);
            else Step(seconds);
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
            (crowd, step, poses) = (Own(new Crowd(options)), Own(new CrowdStep()), Own(new TransformBatch()));
        }

        protected override void Release()
        {
            foreach (PathAgent? agent in byId)
            {
                if (agent is object) agent.Id = IgraLibrary.NoId;
            }
            byId.Clear();
            masks.Clear();
            scheduledSeconds = null;
        }

        protected override void OnDestroy()
        {
            Orphans.Keep(Agents);
            base.OnDestroy();
        }

        protected override void Advance(float seconds)
        {
            Brief(seconds);
            step!.Run(crowd!, seconds);
            Deliver(seconds);
        }

        protected override void Draw()
        {
            if (fixedStep) Poses.Sync(Blend);
        }

        private void LateUpdate() => CompleteStep();

        private int SpareProfile()
        {
            int spare = masks.FindIndex(mask => !byId.Exists(agent => agent is object && agent.areaMask == mask));
            return spare >= 0 ? spare
                : throw new InvalidOperationException($"The agents of \"{name}\" have over {Profiles} area masks.");
        }

        private void Brief(float seconds)
        {
            CompleteStep();
            FollowMap();
            Poses.Sync();
            Agents.Compact();
            Lost.Clear();
            for (int i = 0; i < Agents.Count; i++) Agents[i]!.Report(this, crowd!);
            for (int i = 0; i < Agents.Count; i++) Agents[i]!.Chaser?.Look(this, seconds);
            for (int i = 0; i < Agents.Count; i++) Agents[i]!.Command(this, crowd!);
        }

        private void Deliver(float seconds)
        {
            for (int id = 0; id < byId.Count; id++) byId[id]?.Follow(this, step!.StateOf(id), seconds);
            Poses.Sync();
            // Handlers may add and remove agents, and rebuild the crowd.
            for (int i = 0; i < Lost.Count; i++)
            {
                if (Lost[i].HasJoined) Lost[i].Raise(CrowdEventKind.NoPath);
            }
            foreach (CrowdEvent happened in step!.Events)
                AgentOf(happened.Agent)?.Raise(happened.Kind,
                    happened.Link == IgraLibrary.NoId ? null : (ground as MeshMap)?.LinkOf(happened.Link));
            for (int id = 0; id < byId.Count; id++) byId[id]?.Chaser?.Announce();
        }

        /// <summary>
        /// On new ground the agents join a new crowd, where they stand and with the orders that they had.
        /// </summary>
        private void FollowMap()
        {
            if (ground != null) ground.Refresh();
            bool isGone = ground is object && ground == null, isReplaced = map != null && map != ground;
            if (isGone || isReplaced || (ground != null && ground.Generation != generation))
            {
                Rebuild();
                if (ground != null) ground.Refresh();
            }
            if (ground == null || ground.Revision == revision) return;
            (revision, Guide) = (ground.Revision, ground.Carry(crowd!) ? null : ground);
            for (int profile = 0; profile < masks.Count; profile++) ground.Price(crowd!, profile, masks[profile]);
        }
    }
}
