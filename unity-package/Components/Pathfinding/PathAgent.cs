#nullable enable
using System;
using UnityEngine;
using UnityEngine.Events;

namespace Igra.Components
{
    /// <summary>
    /// Walks its object to a destination, round walls and other agents. Moving its transform teleports it.
    /// </summary>
    [AddComponentMenu("Igra/Path Agent"), DisallowMultipleComponent]
    public sealed class PathAgent : MonoBehaviour, IMoving
    {
        [Tooltip("Empty uses the scene's, which is added if there is none.")]
        public AgentCrowd? crowd;

        [Tooltip("Something to chase. While this is set, it is the destination.")]
        public Transform? target;

        [Min(0), Tooltip("In units a second.")]
        public float speed = 3.5f;

        [Min(0.01f), Tooltip("In units a second squared. It slows for the corners that this would not take it round.")]
        public float acceleration = 20;

        [Min(0.01f), Tooltip("The room that it takes up.")]
        public float radius = 0.4f;

        [Min(0), Tooltip("How near the destination counts as there.")]
        public float stoppingDistance = 0.1f;

        [Min(0), Tooltip("Agents make way for those with a higher priority.")]
        public int priority;

        [Tooltip("How far the object's pivot is above its feet.")]
        public float baseOffset;

        [Min(0), Tooltip("How fast it turns to face its way in 3D, in degrees a second. Zero never turns.")]
        public float angularSpeed = 720;

        [Tooltip("It has reached its destination, or the group that stands round it.")]
        public UnityEvent onArrived = new UnityEvent();

        [Tooltip("Its destination is out of reach.")]
        public UnityEvent onNoPath = new UnityEvent();

        [Tooltip("It has made no headway for three seconds, and keeps trying.")]
        public UnityEvent onStuck = new UnityEvent();

        private readonly GuidedRoute route = new GuidedRoute();
        private Vector3 destination, placed, feet;
        private bool hasDestination, hasNewOrders, wasStopped;
        private (float, float, float, int) traits;

        /// <summary>It has reached its destination, or the group that stands round it.</summary>
        public event Action? Arrived;

        /// <summary>Its destination is out of reach.</summary>
        public event Action? NoPath;

        /// <summary>It has made no headway for three seconds, and keeps trying.</summary>
        public event Action? Stuck;

        /// <summary>Where it is going, if anywhere.</summary>
        public Vector3? Destination => hasDestination ? destination : (Vector3?)null;

        /// <summary>Freezes it, and keeps its destination.</summary>
        public bool IsStopped { get; set; }

        /// <summary>At the last step.</summary>
        public Vector3 Velocity { get; private set; }

        /// <summary>What it was doing at the last step.</summary>
        public AgentStatus Status => hasNewOrders && hasDestination ? AgentStatus.Planning
            : Id == IgraLibrary.NoId ? AgentStatus.Idle : route.IsLost ? AgentStatus.NoPath
                : crowd!.Crowd.State(Id).Status;

        /// <summary>About how far it had to go at the last step.</summary>
        public float RemainingDistance => Id == IgraLibrary.NoId ? 0
            : (crowd!.Crowd.State(Id).Remaining + route.Remaining(feet)) * crowd.Scale;

        [field: NonSerialized]
        internal int Id { get; set; } = IgraLibrary.NoId;

        bool IMoving.Moves => true;

        /// <summary>Makes for a position from the next step on. It is cheap to call every frame.</summary>
        public void SetDestination(Vector3 position)
        {
            if (!float.IsFinite(position.sqrMagnitude))
                throw new ArgumentException("Must be finite.", nameof(position));
            hasNewOrders |= !hasDestination || position != destination;
            (destination, hasDestination) = (position, true);
        }

        /// <summary>Drops its destination and its target, and stands.</summary>
        public void ResetPath() => (target, hasDestination, hasNewOrders) = (null, false, true);

        internal void BeforeStep(AgentCrowd batch, float seconds)
        {
            if (target != null) SetDestination(target.position);
            Crowd native = batch.Crowd;
            bool joins = Id == IgraLibrary.NoId, wasMoved = !transform.position.Equals(placed);
            if (joins || wasMoved) feet = batch.ToMap.MultiplyPoint3x4(transform.position - Lift(batch));
            var body = new CrowdAgent(feet, radius / batch.Scale, speed / batch.Scale, acceleration / batch.Scale)
            {
                Priority = (uint)Mathf.Max(priority, 0),
            };
            if (joins) (Id, hasNewOrders, wasStopped) = (native.Add(body), true, false);
            else if (traits != (radius, speed, acceleration, priority)) native.Set(Id, body);
            traits = (radius, speed, acceleration, priority);
            if (wasMoved && !joins) native.Teleport(Id, feet);
            if (IsStopped != wasStopped) native.Command(IsStopped ? CrowdCommand.Pause(Id) : CrowdCommand.Resume(Id));
            wasStopped = IsStopped;
            Order(batch, body, seconds, replans: hasNewOrders || wasMoved);
        }

        internal void AfterStep(AgentCrowd batch, Vector3 position, Vector3 velocity, float seconds)
        {
            if (batch.Guide != null && !batch.Guide.Allows(position) && batch.Guide.Allows(feet))
                batch.Crowd.Teleport(Id, position = feet);
            // A 2D agent keeps its depth.
            if (batch.Plane == GridPlane.XY) position.z = feet.z;
            (feet, Velocity) = (position, batch.ToWorld.MultiplyVector(velocity));
            transform.position = batch.ToWorld.MultiplyPoint3x4(feet) + Lift(batch);
            placed = transform.position;
            if (batch.Plane == GridPlane.XZ && angularSpeed > 0 && Velocity.sqrMagnitude > 0.01f)
                transform.rotation = Quaternion.RotateTowards(transform.rotation, Quaternion.LookRotation(Velocity),
                    angularSpeed * seconds);
        }

        internal void Raise(CrowdEventKind kind)
        {
            if (kind == CrowdEventKind.Link || (kind == CrowdEventKind.Arrived && route.IsLost)) return;
            if (kind == CrowdEventKind.Stuck) route.Forget();
            (kind == CrowdEventKind.Arrived ? Arrived : kind == CrowdEventKind.NoPath ? NoPath : Stuck)?.Invoke();
            (kind == CrowdEventKind.Arrived ? onArrived : kind == CrowdEventKind.NoPath ? onNoPath : onStuck).Invoke();
        }

        private Vector3 Lift(AgentCrowd batch) => batch.Plane == GridPlane.XZ ? Vector3.up * baseOffset : Vector3.zero;

        private void Order(AgentCrowd batch, in CrowdAgent body, float seconds, bool replans)
        {
            (Vector3 goal, float near, bool wasLost) =
                (batch.ToMap.MultiplyPoint3x4(destination), stoppingDistance / batch.Scale, route.IsLost);
            if (replans) route.Forget();
            if (hasDestination && batch.Guide != null)
            {
                Vector3 velocity = batch.ToMap.MultiplyVector(Velocity);
                batch.Crowd.Command(route.Next(batch.Guide, Id, body, goal, near, velocity, seconds));
            }
            else if (hasNewOrders)
                batch.Crowd.Command(hasDestination ? CrowdCommand.MoveTo(Id, goal, near) : CrowdCommand.Stop(Id));
            bool isNewlyLost = route.IsLost && (hasNewOrders || !wasLost);
            hasNewOrders = false;
            if (isNewlyLost) Raise(CrowdEventKind.NoPath);
        }

        private void OnEnable()
        {
            if (crowd == null) crowd = Hierarchy.FindOrAdd<AgentCrowd>(this);
            crowd.Agents.Add(this);
        }

        private void OnDisable()
        {
            if (crowd != null) crowd.Leave(this);
        }

        private void OnDrawGizmosSelected()
        {
            Gizmos.color = Color.green;
            Gizmos.DrawWireSphere(transform.position, radius);
            if (hasDestination) Gizmos.DrawLine(transform.position, destination);
        }
    }
}
