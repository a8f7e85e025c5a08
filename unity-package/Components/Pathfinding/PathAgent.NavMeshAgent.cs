#nullable enable
using System.Collections.Generic;
using UnityEngine;

namespace Igra.Components
{
    /// <summary>An agent's way as it is now. The members are named as NavMeshPath's are.</summary>
    public readonly struct AgentPath
    {
        private static readonly List<Vector3> Found = new List<Vector3>();

        private readonly PathAgent agent;

        internal AgentPath(PathAgent agent) => this.agent = agent;

        /// <summary>A new array, from the agent's feet to where it will stop.</summary>
        public Vector3[] corners => Corners().ToArray();

        /// <summary>Writes as many corners as fit, and returns how many it wrote.</summary>
        public int GetCornersNonAlloc(Vector3[] results)
        {
            int count = Mathf.Min(Corners().Count, results.Length);
            Found.CopyTo(0, results, 0, count);
            return count;
        }

        internal List<Vector3> Corners()
        {
            agent.GetCorners(Found);
            return Found;
        }
    }

    // What NavMeshAgent has, under its names.
    public sealed partial class PathAgent
    {
        private static readonly List<NavStep> Steps = new List<NavStep>();

        /// <summary>Where it is going, or else where it stands.</summary>
        public Vector3 destination
        {
            get => Destination ?? Feet;
            set => SetDestination(value);
        }

        /// <inheritdoc cref="IsStopped"/>
        public bool isStopped
        {
            get => IsStopped;
            set => IsStopped = value;
        }

        /// <summary>At the last step. Setting it is a <see cref="Knock"/>.</summary>
        public Vector3 velocity
        {
            get => Velocity + record.knock;
            set => Knock(value - velocity);
        }

        /// <summary>
        /// How it would move along its path with nobody in the way, and with no time needed to speed up.
        /// </summary>
        public Vector3 desiredVelocity
        {
            get
            {
                if (!HasJoined || record.status is AgentStatus.Idle or AgentStatus.Arrived or AgentStatus.Paused)
                    return Vector3.zero;
                // It is not told how far the nearest point to an unreachable goal is.
                if (record.status == AgentStatus.NoPath) return Velocity;
                Vector3 way = crowd!.Flatten(steeringTarget - Feet);
                float braking = Mathf.Sqrt(2 * acceleration * Mathf.Max(record.remaining, way.magnitude));
                return way.normalized * Mathf.Min(speed, braking);
            }
        }

        /// <summary>
        /// Where the simulation has its pivot. Setting it walks the agent there at once, as far as walls allow, and
        /// keeps its velocity and its path.
        /// </summary>
        public Vector3 nextPosition
        {
            get => HasJoined || record.placement != Placement.None ? record.position : transform.position;
            set
            {
                Vector3 feet = Finite(value, nameof(value)) - Lift;
                if (isOnOffMeshLink) return;
                Place((Map is NavigationMap map ? map.Walk(Feet, feet) : feet) + Lift, Placement.Reposition);
                if (updatePosition) transform.position = record.position;
            }
        }

        /// <summary>The next corner of its path.</summary>
        public Vector3 steeringTarget => HasJoined ? ToWorld(crowd!.Crowd.Details(Id).Next) : Feet;

        /// <summary>Its way as it is now.</summary>
        public AgentPath path => new AgentPath(this);

        /// <summary>Whether it is on its way somewhere.</summary>
        public bool hasPath => Destination != null && Status is not (AgentStatus.Planning or AgentStatus.Arrived)
            && !record.isLost;

        /// <summary>Whether it is waiting for a path to its latest destination.</summary>
        public bool pathPending => Status == AgentStatus.Planning;

        /// <summary>The length of its path, also where that ends short of the destination.</summary>
        public float remainingDistance
        {
            get
            {
                if (Status != AgentStatus.NoPath) return RemainingDistance;
                (List<Vector3> corners, float length) = (path.Corners(), 0);
                for (int i = 1; i < corners.Count; i++) length += Vector3.Distance(corners[i - 1], corners[i]);
                return length;
            }
        }

        /// <summary>Whether there is ground under its feet.</summary>
        public bool isOnNavMesh => Map is not NavigationMap map || map.SamplePosition(Feet, out _, radius);

        /// <summary>Whether it is crossing a link, or waiting at the start of one.</summary>
        public bool isOnOffMeshLink => record.link.valid;

        /// <summary>The link that it is on.</summary>
        public AgentLink currentOffMeshLinkData => record.link;

        private NavigationMap? Map => crowd != null ? crowd.Ground : null;

        /// <summary>
        /// Jumps to the ground nearest a position, and makes for the same destination from there. False, and it stays,
        /// if there is none within four radii or two units, whichever is more.
        /// </summary>
        public bool Warp(Vector3 newPosition)
        {
            Vector3 feet = Finite(newPosition, nameof(newPosition));
            if (Map is NavigationMap map && !map.SamplePosition(newPosition, out feet, Mathf.Max(4 * radius, 2)))
                return false;
            Place(feet + Lift, Placement.Teleport);
            if (updatePosition) transform.position = record.position;
            return true;
        }

        /// <summary>Adds to <see cref="nextPosition"/>.</summary>
        public void Move(Vector3 offset) => nextPosition += offset;

        /// <summary>Lands at the end of the link that it is on, if any, and carries on.</summary>
        public void CompleteOffMeshLink()
        {
            if (!isOnOffMeshLink || !HasJoined) return;
            crowd!.Crowd.FinishLink(Id);
            (record.status, record.link.valid) = (AgentStatus.Moving, false);
            Place(record.link.endPos + Lift, Placement.Reposition);
            if (updatePosition) transform.position = record.position;
        }

        /// <summary>
        /// Replaces the list with its way, from its feet to where it will stop. It is empty without a destination.
        /// </summary>
        public void GetCorners(List<Vector3> corners)
        {
            corners.Clear();
            if (!HasJoined) return;
            crowd!.Crowd.Path(Id, Steps);
            foreach (NavStep step in Steps) corners.Add(ToWorld(step.Point));
        }

        private Vector3 ToWorld(Vector3 point) =>
            crowd!.ToWorld.MultiplyPoint3x4(crowd.Plane == GridPlane.XY
                ? new Vector3(point.x, point.y, record.depth) : point);
    }
}
