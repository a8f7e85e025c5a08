#nullable enable
using System;
using System.Collections.Generic;
using static Igra.Interop;

namespace Igra
{
    public sealed unsafe partial class Crowd
    {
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

        /// <summary>How an agent stands with its order, and which way it faces.</summary>
        public AgentDetails Details(int id)
        {
            AgentDetails found;
            Check(View.Details(&id, 1, &found));
            return found;
        }

        /// <summary>How agents stand with their orders, and which way they face.</summary>
        public void Details(ReadOnlySpan<int> ids, Span<AgentDetails> details)
        {
            RequireRoom(details.Length, ids.Length, nameof(details));
            fixed (int* from = ids.Pinnable())
            fixed (AgentDetails* to = details)
                Check(View.Details(from, ids.Length, to));
        }

        /// <summary>What an agent is like, with its present position.</summary>
        public CrowdAgent Settings(int id)
        {
            CrowdAgent found;
            Check(View.Settings(&id, 1, &found));
            return found;
        }

        /// <summary>An agent's mass, turn rate and profile, and whether it crosses links by hand.</summary>
        public AgentTraits Traits(int id)
        {
            AgentTraits found;
            Check(View.Traits(&id, 1, &found));
            return found;
        }

        /// <summary>Tells the agent that has an id from others that had it. It is 0 where none has.</summary>
        public int Serial(int id)
        {
            int found;
            Check(View.Serials(&id, 1, &found));
            return found;
        }

        /// <summary>
        /// Replaces the list with an agent's way, from where it is to where it will stop. It is empty for one without a
        /// goal, or on a field.
        /// </summary>
        public void Path(int id, List<NavStep> steps)
        {
            int needed;
            do
            {
                NavStep[] spare = SpareBuffer<NavStep>.Items;
                fixed (NavStep* to = spare) Fits(View.Path(id, to, spare.Length, out needed));
            }
            while (!SpareBuffer<NavStep>.Deliver(needed, steps));
        }

        /// <summary>
        /// Replaces the list with the agents on its floor whose rims are within a gap of an agent's, nearest first. It
        /// sees those that a step has put on the ground.
        /// </summary>
        public void Neighbors(int id, float gap, List<int> ids)
        {
            int needed;
            do
            {
                int[] spare = SpareBuffer<int>.Items;
                fixed (int* to = spare) Fits(View.Neighbors(id, gap, to, spare.Length, out needed));
            }
            while (!SpareBuffer<int>.Deliver(needed, ids));
        }
    }
}
