#nullable enable
using System;
using UnityEngine;

namespace Igra.Components
{
    internal enum AgentOrder { None, MoveTo, MoveInGroup, Chase, Hold }

    /// <summary>How the crowd is to take in a new position, from the gentlest way up.</summary>
    internal enum Placement { None, Reposition, Teleport }

    /// <summary>A link that an agent is on. The members are named as OffMeshLinkData's are.</summary>
    [Serializable]
    public struct AgentLink
    {
        /// <summary>Whether the agent is on a link.</summary>
        public bool valid;

        /// <summary>Where the agent's feet were when it reached the link, and where they land.</summary>
        public Vector3 startPos, endPos;

        /// <summary>Null for a link that was baked, or listed on the map.</summary>
        public NavigationLink? owner;
    }

    /// <summary>All that a <see cref="PathAgent"/> remembers between steps, in world units.</summary>
    [Serializable]
    internal struct AgentRecord
    {
        public AgentOrder order;
        public Vector3 goal;
        public PathAgent? quarry;
        public AgentGroup? group;
        public float gap;
        public bool isStopped;

        // What the crowd has yet to be told.
        public bool hasNewOrder;
        public Placement placement;
        public Vector3 knock;

        // What it has been told.
        public bool isPaused;
        public int routeRevision;

        /// <summary>Of the object's pivot.</summary>
        public Vector3 position;
        public Vector3 velocity;
        public AgentStatus status;
        public float remaining, depth;
        public AgentLink link;

        /// <summary>On waypoints, its goal is out of reach.</summary>
        public bool isLost;
    }
}
