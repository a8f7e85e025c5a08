#nullable enable
using System;
using UnityEngine;
using UnityEngine.Events;

namespace Igra.Components
{
    /// <summary>
    /// Walks its object to a destination, round walls and other agents. Moving its transform moves the agent.
    /// </summary>
    [AddComponentMenu("Igra/Path Agent"), DisallowMultipleComponent, Manual("unity-navigation")]
    public sealed partial class PathAgent : MonoBehaviour, IMoving, IHasHandles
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

        [Min(0.001f), Tooltip("Its share of a knock.")]
        public float mass = 1;

        [Range(0, 31), Tooltip("A Chaser goes for the agents of other teams.")]
        public int team;

        [Tooltip("A bit for each area of a navigation mesh that it may enter. -1 is all.")]
        public int areaMask = -1;

        [Tooltip("Cross links in a straight line. Without this it waits at each, until a script calls " +
            "CompleteOffMeshLink.")]
        public bool autoTraverseOffMeshLink = true;

        [Tooltip("Move the transform. Without this, Next Position says where the agent is.")]
        public bool updatePosition = true;

        [Tooltip("Turn the transform.")]
        public bool updateRotation = true;

        [Tooltip("It has reached its destination, or the group that stands round it.")]
        public UnityEvent onArrived = new UnityEvent();

        [Tooltip("Its destination is out of reach.")]
        public UnityEvent onNoPath = new UnityEvent();

        [Tooltip("It has made no headway for three seconds, and keeps trying.")]
        public UnityEvent onStuck = new UnityEvent();

        [Tooltip("It has reached the start of a link.")]
        public UnityEvent onLinkReached = new UnityEvent();

        private AgentRecord record;

        /// <summary>It has reached its destination, or the group that stands round it.</summary>
        public event Action? Arrived;

        /// <summary>Its destination is out of reach.</summary>
        public event Action? NoPath;

        /// <summary>It has made no headway for three seconds, and keeps trying.</summary>
        public event Action? Stuck;

        /// <summary>It has reached the start of a link, which <see cref="currentOffMeshLinkData"/> describes.</summary>
        public event Action? LinkReached;

        /// <summary>Where it or its group is going, if anywhere.</summary>
        public Vector3? Destination => record.order is AgentOrder.None or AgentOrder.Hold ? (Vector3?)null
            : record.goal;

        /// <summary>The agent that it chases, or null.</summary>
        public PathAgent? Quarry => record.order == AgentOrder.Chase ? record.quarry : null;

        /// <summary>Freezes it, and keeps its destination.</summary>
        public bool IsStopped
        {
            get => record.isStopped;
            set => record.isStopped = value;
        }

        /// <summary>At the last step.</summary>
        public Vector3 Velocity => record.velocity;

        /// <summary>What it was doing at the last step.</summary>
        public AgentStatus Status => record.hasNewOrder && Destination != null ? AgentStatus.Planning
            : !HasJoined ? AgentStatus.Idle : record.isLost ? AgentStatus.NoPath : record.status;

        /// <summary>How it stood with its order at the last step. Strike when this is InRange.</summary>
        public AgentProgress Progress => record.hasNewOrder && Destination != null ? AgentProgress.UnderWay
            : !HasJoined ? AgentProgress.NoGoal : record.isLost ? AgentProgress.OutOfReach
            : crowd!.Crowd.Details(Id).Progress;

        /// <summary>About how far it had to go at the last step.</summary>
        public float RemainingDistance => HasJoined ? record.remaining : 0;

        internal ref AgentRecord Record => ref record;

        bool IMoving.Moves => true;

        /// <summary>Makes for a position from the next step on. It is cheap to call every frame.</summary>
        public void SetDestination(Vector3 position) => Order(AgentOrder.MoveTo, Finite(position, nameof(position)));

        /// <summary>Drops its destination and its target, and stands.</summary>
        public void ResetPath() => OrderAlone(AgentOrder.None, default);

        /// <summary>Stands firm until its next order. Others find a way round it.</summary>
        public void Hold() => OrderAlone(AgentOrder.Hold, default);

        /// <summary>Keeps within a gap of another agent, rim to rim, for as long as that one is enabled.</summary>
        public void Chase(PathAgent quarry, float gap = 0)
        {
            if (quarry == null || quarry == this) throw new ArgumentException("Must be another agent.", nameof(quarry));
            if (!(gap >= 0) || float.IsInfinity(gap))
                throw new ArgumentOutOfRangeException(nameof(gap), gap, "Must be finite, and not negative.");
            if (Quarry != quarry || record.gap != gap) record.hasNewOrder = true;
            (target, record.order, record.quarry, record.gap, record.goal) =
                (null, AgentOrder.Chase, quarry, gap, quarry.Feet);
        }

        /// <summary>Throws it. It recovers at its acceleration, and keeps its order.</summary>
        public void Knock(Vector3 addedVelocity) => record.knock += Finite(addedVelocity, nameof(addedVelocity));

        void IHasHandles.ShowHandles(ISceneHandles handles) => handles.Range(transform.position - Lift, ref radius);

        internal static Vector3 Finite(Vector3 vector, string name) =>
            float.IsFinite(vector.sqrMagnitude) ? vector : throw new ArgumentException("Must be finite.", name);

        internal void MoveWith(AgentGroup group, Vector3 goal, bool isNewShape)
        {
            record.hasNewOrder |= isNewShape || record.group != group;
            record.group = group;
            OrderAlone(AgentOrder.MoveInGroup, goal);
        }

        internal bool IsMovingWith(AgentGroup group) => record.order == AgentOrder.MoveInGroup && record.group == group;

        private void Order(AgentOrder order, Vector3 goal)
        {
            record.hasNewOrder |= order != record.order || goal != record.goal;
            (record.order, record.goal) = (order, goal);
        }

        private void OrderAlone(AgentOrder order, Vector3 goal)
        {
            target = null;
            Order(order, goal);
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
            Vector3[] corners = path.corners;
            for (int i = 1; i < corners.Length; i++) Gizmos.DrawLine(corners[i - 1], corners[i]);
        }
    }
}
