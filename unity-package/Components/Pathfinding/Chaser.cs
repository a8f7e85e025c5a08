#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Events;

namespace Igra.Components
{
    /// <summary>
    /// Sends its agent after the nearest agent of another team that comes close. When that one is gone or has got away,
    /// it goes back to what it was doing.
    /// </summary>
    [AddComponentMenu("Igra/Chaser"), RequireComponent(typeof(PathAgent)), DisallowMultipleComponent]
    [Manual("unity-navigation")]
    public sealed class Chaser : MonoBehaviour, IHasHandles, IRollbackState
    {
        private const float SecondsBetweenLooks = 0.2f;

        private static readonly List<int> Near = new List<int>();

        [Min(0), Tooltip("How near another must come to be noticed.")]
        public float noticeRange = 6;

        [Min(0), Tooltip("How far the quarry must get to be given up. It counts as at least the range above.")]
        public float loseRange = 10;

        [Min(0), Tooltip("How near it comes, rim to rim.")]
        public float reach = 0.3f;

        [Tooltip("Also give chase on the way to a destination. An agent that holds its position never does.")]
        public bool whileWalking = true;

        [Tooltip("It sees only what this fog shows to its team. Empty sees through walls.")]
        public SceneFog? fog;

        [Tooltip("It has begun to chase this agent.")]
        public UnityEvent<PathAgent> onNoticed = new UnityEvent<PathAgent>();

        [Tooltip("It has come within reach of this agent.")]
        public UnityEvent<PathAgent> onReached = new UnityEvent<PathAgent>();

        [Tooltip("It has stopped chasing.")]
        public UnityEvent onLost = new UnityEvent();

        private PathAgent agent = null!;
        private Pursuit pursuit;

        /// <summary>It has begun to chase this agent.</summary>
        public event Action<PathAgent>? Noticed;

        /// <summary>It has come within reach of this agent.</summary>
        public event Action<PathAgent>? Reached;

        /// <summary>It has stopped chasing.</summary>
        public event Action? Lost;

        /// <summary>The agent that it chases, or null.</summary>
        public PathAgent? Quarry => pursuit.isChasing && pursuit.quarry != null ? pursuit.quarry : null;

        /// <summary>Whether its quarry was within reach at the last step. Strike while this holds.</summary>
        public bool IsInReach => pursuit.isInReach;

        void IRollbackState.KeepState(RollbackState state) => state.Field(ref pursuit);

        void IHasHandles.ShowHandles(ISceneHandles handles)
        {
            handles.Range(transform.position, ref noticeRange);
            handles.Range(transform.position, ref loseRange);
        }

        internal void Look(AgentCrowd batch, float seconds)
        {
            // An order from elsewhere ends the chase, and stands.
            if (pursuit.isChasing
                && (agent.Record.order != AgentOrder.Chase || !ReferenceEquals(agent.Record.quarry, pursuit.quarry)))
                pursuit.isChasing = false;
            if (pursuit.isChasing && !Sees(pursuit.quarry, Mathf.Max(loseRange, noticeRange))) GiveUp();
            pursuit.untilLook -= seconds;
            if (pursuit.isChasing) agent.Chase(pursuit.quarry!, reach);
            else if (pursuit.untilLook <= 0) LookAround(batch);
        }

        internal void Announce()
        {
            (bool wasChasing, bool wasInReach) = (pursuit.isAnnounced, pursuit.isInReach);
            (PathAgent? quarry, bool isNew) = (Quarry, pursuit.isNew);
            (pursuit.isAnnounced, pursuit.isNew) = (quarry is object, false);
            pursuit.isInReach = quarry is object && agent.Progress == AgentProgress.InRange;
            if (wasChasing && (quarry is null || isNew))
            {
                Lost?.Invoke();
                onLost.Invoke();
            }
            if (quarry is object && isNew)
            {
                Noticed?.Invoke(quarry);
                onNoticed.Invoke(quarry);
            }
            if (!pursuit.isInReach || (wasInReach && !isNew)) return;
            Reached?.Invoke(quarry!);
            onReached.Invoke(quarry!);
        }

        private bool Sees(PathAgent? other, float range) =>
            other != null && other.isActiveAndEnabled && other.team != agent.team
            && Vector3.Distance(other.Feet, agent.Feet) <= range
            && (fog == null || fog.IsVisible(agent.team, other.Feet));

        private void LookAround(AgentCrowd batch)
        {
            pursuit.untilLook = SecondsBetweenLooks;
            bool isWalking = agent.Destination != null
                && agent.Status is not (AgentStatus.Arrived or AgentStatus.NoPath);
            if (agent.Record.order is AgentOrder.Hold or AgentOrder.Chase || (isWalking && !whileWalking)) return;
            batch.Crowd.Neighbors(agent.Id, noticeRange / batch.Scale, Near);
            foreach (int id in Near)
            {
                if (!Sees(batch.AgentOf(id), noticeRange)) continue;
                (pursuit.home, pursuit.target) = (isWalking ? agent.destination : agent.Feet, agent.target);
                (pursuit.quarry, pursuit.isChasing, pursuit.isNew) = (batch.AgentOf(id), true, true);
                agent.Chase(pursuit.quarry!, reach);
                return;
            }
        }

        private void GiveUp()
        {
            agent.SetDestination(pursuit.home);
            (agent.target, pursuit.isChasing) = (pursuit.target, false);
        }

        private void OnEnable() => (agent = GetComponent<PathAgent>()).Chaser = this;

        private void OnDisable()
        {
            agent.Chaser = null;
            // A script reload comes here too, with the component still switched on.
            if ((!enabled || !gameObject.activeInHierarchy) && pursuit.isChasing && agent.Quarry == pursuit.quarry)
                GiveUp();
        }

        [Serializable]
        private struct Pursuit
        {
            public PathAgent? quarry;
            public Transform? target;
            public Vector3 home;
            public float untilLook;
            public bool isChasing, isNew, isAnnounced, isInReach;
        }
    }
}
