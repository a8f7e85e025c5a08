#nullable enable
using System;
using UnityEngine;

namespace Igra.Components
{
    // The agent's share of its crowd's step.
    public sealed partial class PathAgent : IRollbackState
    {
        private const float LeastTurningSpeed = 0.1f;

        // What the crowd was last told.
        [NonSerialized] private (float, float, float, int, float, int, bool) settings;

        [field: NonSerialized]
        internal int Id { get; set; } = IgraLibrary.NoId;

        [field: NonSerialized]
        internal Chaser? Chaser { get; set; }

        internal TableRow Row { get; } = new TableRow();
        internal bool HasJoined => Id != IgraLibrary.NoId;
        internal Vector3 Feet => nextPosition - Lift;

        /// <summary>On a link that the game completes, the game also moves the transform.</summary>
        private bool DrivesTransform => updatePosition && (autoTraverseOffMeshLink || !record.link.valid);

        private Vector3 Lift => crowd != null && crowd.Plane == GridPlane.XY ? Vector3.zero : Vector3.up * baseOffset;

        void IRollbackState.KeepState(RollbackState state)
        {
            state.Field(ref record);
            state.Field(ref settings);
            (Id, target) = state.Field((Id, target));
        }

        /// <summary>Joins the crowd, or tells it what has changed.</summary>
        internal void Report(AgentCrowd batch, Crowd native)
        {
            if (!Row.IsListed) batch.Poses.Add(Row, transform);
            ref SimulatedPose pose = ref batch.Poses[Row];
            if (!HasJoined)
            {
                if (updatePosition || record.placement == Placement.None) record.position = transform.position;
                (record.link, record.placement, record.hasNewOrder, record.isPaused) =
                    (default, Placement.Teleport, true, false);
            }
            else if (pose.WasMoved && DrivesTransform)
                Place(pose.Position, Vector3.Distance(pose.Position, record.position) < radius ? Placement.Reposition
                    : Placement.Teleport);
            pose.WasMoved = false;

            if (!HasJoined
                || settings != (radius, speed, acceleration, priority, mass, areaMask, autoTraverseOffMeshLink))
                Describe(batch, native);
            if (record.placement != Placement.None)
            {
                Vector3 feet = batch.OnMap(Feet);
                native.Command(record.placement == Placement.Teleport ? CrowdCommand.Teleport(Id, feet)
                    : CrowdCommand.Reposition(Id, feet));
                if (record.placement == Placement.Teleport) record.routeRevision = -1;
                (record.depth, record.placement) = (batch.ToMap.MultiplyPoint3x4(Feet).z, Placement.None);
            }
            if (IsStopped != record.isPaused)
                native.Command(IsStopped ? CrowdCommand.Pause(Id) : CrowdCommand.Resume(Id));
            if (!record.knock.Equals(Vector3.zero)) native.Knock(Id, batch.ToMap.MultiplyVector(record.knock));
            (record.isPaused, record.knock) = (IsStopped, Vector3.zero);
        }

        /// <summary>
        /// Passes its order on. Every agent has reported by now, so that a quarry or a group has its ids.
        /// </summary>
        internal void Command(AgentCrowd batch, Crowd native)
        {
            if (target != null) SetDestination(target.position);
            if (record.order == AgentOrder.Chase && (record.quarry == null || !record.quarry.isActiveAndEnabled))
                ResetPath();
            PathAgent? quarry = Quarry;
            bool hasMoved = quarry is object && quarry.Feet != record.goal;
            if (quarry is object) record.goal = quarry.Feet;
            Vector3 goal = batch.OnMap(record.goal);
            float near = (quarry is null ? stoppingDistance : record.gap + radius + quarry.radius) / batch.Scale;

            if (Destination == null)
            {
                if (record.hasNewOrder)
                    native.Command(record.order == AgentOrder.Hold ? CrowdCommand.Hold(Id) : CrowdCommand.Stop(Id));
                record.isLost = false;
            }
            else if (batch.Guide is NavigationMap guide)
            {
                if (record.hasNewOrder || hasMoved || record.routeRevision != guide.Revision)
                {
                    bool wasLost = record.isLost && !record.hasNewOrder;
                    (record.isLost, record.routeRevision) =
                        (!batch.Routes.Send(guide, native, Id, goal, near), guide.Revision);
                    if (record.isLost && !wasLost) batch.Lost.Add(this);
                }
            }
            else if (quarry is object && quarry.crowd == batch && quarry.HasJoined)
                native.Chase(Id, quarry.Id, record.gap / batch.Scale);
            else if (record.hasNewOrder && record.order == AgentOrder.MoveInGroup && record.group != null)
                record.group.Send(batch, native, this);
            else if (record.hasNewOrder || hasMoved) native.MoveTo(Id, goal, near);
            record.hasNewOrder = false;
        }

        internal void Follow(AgentCrowd batch, AgentState state, float seconds)
        {
            // A 2D agent keeps its depth.
            if (batch.Plane == GridPlane.XY) state.Position.z = record.depth;
            (record.velocity, record.status) = (batch.ToWorld.MultiplyVector(state.Velocity), state.Status);
            record.remaining = state.Remaining * batch.Scale;
            record.link.valid &= state.Status is AgentStatus.OnLink or AgentStatus.Paused;

            ref SimulatedPose pose = ref batch.Poses[Row];
            pose.Position = record.position;
            // A script may have put it elsewhere while a job was stepping.
            if (record.placement == Placement.None)
                record.position = batch.ToWorld.MultiplyPoint3x4(state.Position) + Lift;
            bool turns = updateRotation && angularSpeed > 0 && batch.Plane == GridPlane.XZ
                && Velocity.magnitude > LeastTurningSpeed;
            pose.StepTo(record.position,
                turns ? Quaternion.RotateTowards(pose.Rotation, Quaternion.LookRotation(Velocity),
                    angularSpeed * seconds) : pose.Rotation);
            pose.IsLoose = !DrivesTransform;
        }

        internal void Raise(CrowdEventKind kind, NavigationLink? link = null)
        {
            if (kind == CrowdEventKind.Stuck) record.routeRevision = -1;
            if (kind == CrowdEventKind.Link)
            {
                record.link = new AgentLink { valid = true, startPos = Feet, endPos = steeringTarget, owner = link };
                crowd!.Poses[Row].IsLoose = !DrivesTransform;
            }
            // An order that was given in an earlier handler, or while a job was stepping, has yet to be tried.
            else if (record.hasNewOrder) return;
            (Action? handlers, UnityEngine.Events.UnityEvent listeners) = kind switch
            {
                CrowdEventKind.Arrived => (Arrived, onArrived),
                CrowdEventKind.NoPath => (NoPath, onNoPath),
                CrowdEventKind.Stuck => (Stuck, onStuck),
                _ => (LinkReached, onLinkReached),
            };
            AgentGroup? group = record.order == AgentOrder.MoveInGroup ? record.group : null;
            handlers?.Invoke();
            listeners.Invoke();
            if (group != null) group.CheckArrival();
        }

        private void Place(Vector3 position, Placement how)
        {
            record.position = position;
            if (how > record.placement) record.placement = how;
            if (how == Placement.Teleport) record.link = default;
        }

        private void Describe(AgentCrowd batch, Crowd native)
        {
            var body = new CrowdAgent(batch.OnMap(Feet), radius / batch.Scale, speed / batch.Scale,
                acceleration / batch.Scale)
            {
                Priority = (uint)Mathf.Max(priority, 0),
            };
            if (HasJoined) native.Set(Id, body);
            else batch.Enrol(this, native.Add(body));
            AgentTraits traits = AgentTraits.Default;
            (traits.Mass, traits.Profile, traits.ManualLinks) =
                (mass, batch.ProfileOf(areaMask), !autoTraverseOffMeshLink);
            native.SetTraits(Id, traits);
            settings = (radius, speed, acceleration, priority, mass, areaMask, autoTraverseOffMeshLink);
        }
    }
}
