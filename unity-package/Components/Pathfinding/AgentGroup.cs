#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Events;

namespace Igra.Components
{
    /// <summary>
    /// Agents that take orders together. They move in formation, at the pace of the slowest, with one search.
    /// </summary>
    [AddComponentMenu("Igra/Agent Group"), Manual("unity-navigation")]
    public sealed class AgentGroup : MonoBehaviour, IRollbackState
    {
        [Tooltip("Starts as the agents below this object. One that is given an order of its own leaves the group's.")]
        public List<PathAgent?> members = new List<PathAgent?>();

        [Tooltip("Present keeps the shape that they stand in.")]
        public Formation formation = Formation.Box;

        [Min(0), Tooltip("Between centres. It is raised to 2.4 times the largest radius.")]
        public float spacing;

        [Tooltip("Every member has reached its place, or found that it cannot.")]
        public UnityEvent onArrived = new UnityEvent();

        private readonly List<int> ids = new List<int>();
        private Formation sentFormation;
        private Vector3 facing;
        private float sentSpacing;
        private bool isUnderWay;

        /// <summary>Every member has reached its place, or found that it cannot.</summary>
        public event Action? Arrived;

        /// <summary>
        /// Sends them to places round a position. Without a facing, they face the way that they came.
        /// </summary>
        public void MoveTo(Vector3 position, Vector3 newFacing = default)
        {
            PathAgent.Finite(position, nameof(position));
            bool isNewShape = PathAgent.Finite(newFacing, nameof(newFacing)) != facing || formation != sentFormation
                || spacing != sentSpacing;
            (facing, sentFormation, sentSpacing) = (newFacing, formation, spacing);
            foreach (PathAgent? member in members)
            {
                if (member == null) continue;
                member.MoveWith(this, position, isNewShape);
                isUnderWay |= member.Record.hasNewOrder;
            }
        }

        /// <summary>Sends them all after one agent, which they surround.</summary>
        public void Chase(PathAgent quarry, float gap = 0)
        {
            foreach (PathAgent? member in members)
            {
                if (member != null && member != quarry) member.Chase(quarry, gap);
            }
        }

        /// <summary>Makes them stand firm.</summary>
        public void Hold() => members.ForEach(member => { if (member != null) member.Hold(); });

        /// <summary>Makes them stand.</summary>
        public void Stop() => members.ForEach(member => { if (member != null) member.ResetPath(); });

        void IRollbackState.KeepState(RollbackState state)
        {
            state.Items(members);
            (sentFormation, facing, sentSpacing, isUnderWay) =
                state.Field((sentFormation, facing, sentSpacing, isUnderWay));
        }

        /// <summary>Gives one member's order to the crowd, for all who share it.</summary>
        internal void Send(AgentCrowd batch, Crowd native, PathAgent first)
        {
            ids.Clear();
            ids.Add(first.Id);
            foreach (PathAgent? member in members)
            {
                if (member == null || member == first || member.crowd != batch || !member.HasJoined
                    || !member.IsMovingWith(this) || member.target != null || member.Record.goal != first.Record.goal
                    || ids.Contains(member.Id)) continue;
                ids.Add(member.Id);
                member.Record.hasNewOrder = false;
            }
            GroupOptions options = GroupOptions.Default;
            (options.Formation, options.Spacing) = (sentFormation, sentSpacing / batch.Scale);
            (options.Facing, options.Distance) =
                (batch.ToMap.MultiplyVector(facing), first.stoppingDistance / batch.Scale);
            native.MoveGroup(ids.AsSpan(), batch.OnMap(first.Record.goal), options);
        }

        internal void CheckArrival()
        {
            if (!isUnderWay) return;
            foreach (PathAgent? member in members)
            {
                if (member != null && member.isActiveAndEnabled && member.IsMovingWith(this)
                    && member.Status is not (AgentStatus.Arrived or AgentStatus.NoPath)) return;
            }
            isUnderWay = false;
            Arrived?.Invoke();
            onArrived.Invoke();
        }

        private void Reset() => members = new List<PathAgent?>(GetComponentsInChildren<PathAgent>(true));
    }
}
