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
        /// <summary>Adds an agent that stands still, and returns its id: the lowest that is free.</summary>
        public int Add(CrowdAgent agent)
        {
            int id;
            Check(View.Add(&agent, 1, &id));
            return id;
        }

        /// <summary>Adds agents that stand still, and writes their ids.</summary>
        public void Add(ReadOnlySpan<CrowdAgent> agents, Span<int> ids)
        {
            RequireRoom(ids.Length, agents.Length, nameof(ids));
            fixed (CrowdAgent* from = agents.Pinnable())
            fixed (int* to = ids)
                Check(View.Add(from, agents.Length, to));
        }

        /// <summary>Gives an agent a new size, speed, priority and layers. The position is not used.</summary>
        public void Set(int id, CrowdAgent agent) => Check(View.Set(&id, &agent, 1));

        /// <summary>Where an agent is and what it is doing.</summary>
        public AgentState State(int id)
        {
            AgentState state;
            Check(View.States(&id, 1, &state));
            return state;
        }

        /// <summary>Where agents are and what they are doing.</summary>
        public void States(ReadOnlySpan<int> ids, Span<AgentState> states)
        {
            RequireRoom(states.Length, ids.Length, nameof(states));
            fixed (int* from = ids.Pinnable())
            fixed (AgentState* to = states)
                Check(View.States(from, ids.Length, to));
        }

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

        /// <inheritdoc cref="CrowdCommand.Pause"/>
        public void Pause(int agent) => Command(CrowdCommand.Pause(agent));

        /// <inheritdoc cref="CrowdCommand.Resume"/>
        public void Resume(int agent) => Command(CrowdCommand.Resume(agent));

        /// <inheritdoc cref="CrowdCommand.Remove"/>
        public void Remove(int agent) => Command(CrowdCommand.Remove(agent));
    }
}
