#nullable enable
using System;
using static Igra.Interop;
#if UNITY_5_3_OR_NEWER
using UnityEngine;
#else
using System.Numerics;
#endif

namespace Igra
{
    public sealed unsafe partial class Crowd
    {
        /// <summary>Carries out one command.</summary>
        public void Command(CrowdCommand command) => Check(View.Command(&command, 1));

        /// <summary>Carries out commands in order, or none if one is bad.</summary>
        public void Command(ReadOnlySpan<CrowdCommand> commands)
        {
            fixed (CrowdCommand* from = commands.Pinnable()) Check(View.Command(from, commands.Length));
        }

        /// <inheritdoc cref="CrowdCommand.Stop"/>
        public void Stop(int agent) => Command(CrowdCommand.Stop(agent));

        /// <inheritdoc cref="CrowdCommand.MoveTo"/>
        public void MoveTo(int agent, Vector3 goal, float distance = 0) =>
            Command(CrowdCommand.MoveTo(agent, goal, distance));

        /// <inheritdoc cref="CrowdCommand.Follow"/>
        public void Follow(int agent, int field = 0, float distance = 0) =>
            Command(CrowdCommand.Follow(agent, field, distance));

        /// <inheritdoc cref="CrowdCommand.SetVelocity"/>
        public void SetVelocity(int agent, Vector3 velocity) => Command(CrowdCommand.SetVelocity(agent, velocity));

        /// <inheritdoc cref="CrowdCommand.Knock"/>
        public void Knock(int agent, Vector3 velocity) => Command(CrowdCommand.Knock(agent, velocity));

        /// <inheritdoc cref="CrowdCommand.Teleport"/>
        public void Teleport(int agent, Vector3 position) => Command(CrowdCommand.Teleport(agent, position));

        /// <inheritdoc cref="CrowdCommand.Reposition"/>
        public void Reposition(int agent, Vector3 position) => Command(CrowdCommand.Reposition(agent, position));

        /// <inheritdoc cref="CrowdCommand.Pause"/>
        public void Pause(int agent) => Command(CrowdCommand.Pause(agent));

        /// <inheritdoc cref="CrowdCommand.Resume"/>
        public void Resume(int agent) => Command(CrowdCommand.Resume(agent));

        /// <inheritdoc cref="CrowdCommand.Remove"/>
        public void Remove(int agent) => Command(CrowdCommand.Remove(agent));

        /// <inheritdoc cref="CrowdCommand.Hold"/>
        public void Hold(int agent) => Command(CrowdCommand.Hold(agent));

        /// <inheritdoc cref="CrowdCommand.Chase"/>
        public void Chase(int agent, int quarry, float gap = 0) => Command(CrowdCommand.Chase(agent, quarry, gap));

        /// <inheritdoc cref="CrowdCommand.FinishLink"/>
        public void FinishLink(int agent) => Command(CrowdCommand.FinishLink(agent));

        /// <inheritdoc cref="CrowdCommand.Face"/>
        public void Face(int agent, Vector3 direction) => Command(CrowdCommand.Face(agent, direction));

        /// <summary>
        /// Sends agents to slots round a goal, with one search. They keep to the pace of the slowest, close up where the
        /// way is narrow, and form again beyond.
        /// </summary>
        public void MoveGroup(ReadOnlySpan<int> agents, Vector3 goal, GroupOptions? options = null)
        {
            GroupOptions chosen = options.GetValueOrDefault();
            fixed (int* ids = agents.Pinnable())
                Check(View.MoveGroup(ids, agents.Length, goal, options.HasValue ? &chosen : null));
        }

        /// <summary>Sends an agent to within a gap of a box, from its rim. The rotation is about the box's centre.</summary>
        public void Approach(int agent, Aabb bounds, float gap = 0, Quaternion? rotation = null) =>
            Approach(stackalloc[] { agent }, bounds, gap, rotation);

        /// <summary>Sends agents to within a gap of a box, from their rims. They spread round it.</summary>
        public void Approach(ReadOnlySpan<int> agents, Aabb bounds, float gap = 0, Quaternion? rotation = null)
        {
            Quaternion turn = rotation.GetValueOrDefault();
            fixed (int* ids = agents.Pinnable())
                Check(View.Approach(ids, agents.Length, bounds, rotation.HasValue ? &turn : null, gap));
        }

        /// <summary>
        /// Sends an agent by some points in turn, to within a distance of the last. It finds its own way round what lies
        /// between two of them.
        /// </summary>
        public void SetPath(int agent, ReadOnlySpan<Vector3> points, float distance = 0)
        {
            fixed (Vector3* from = points.Pinnable()) Check(View.SetPath(agent, from, points.Length, distance));
        }
    }
}
