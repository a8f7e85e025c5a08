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

        /// <summary>Gives an agent a new mass, turn rate and profile, and says whether it crosses links by hand.</summary>
        public void SetTraits(int id, AgentTraits traits) => Check(View.SetTraits(&id, &traits, 1));

        /// <summary>Gives each agent its traits, or none if one is bad.</summary>
        public void SetTraits(ReadOnlySpan<int> ids, ReadOnlySpan<AgentTraits> traits)
        {
            RequireRoom(traits.Length, ids.Length, nameof(traits));
            fixed (int* agents = ids.Pinnable())
            fixed (AgentTraits* from = traits.Pinnable())
                Check(View.SetTraits(agents, from, ids.Length));
        }
    }
}
