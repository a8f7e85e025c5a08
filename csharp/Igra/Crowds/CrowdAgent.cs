#nullable enable
using static Igra.Native.NativeMethods;
#if UNITY_5_3_OR_NEWER
using UnityEngine;
#else
using System.Numerics;
#endif

namespace Igra
{
    public partial struct CrowdAgent
    {
        /// <summary>An agent on layer 1 that avoids every layer.</summary>
        public CrowdAgent(Vector3 position, float radius = 0.5f, float maxSpeed = 3.5f, float acceleration = 20)
        {
            (Position, Radius, MaxSpeed, Acceleration) = (position, radius, maxSpeed, acceleration);
            (Priority, Layers, Avoids) = (0, 1, IgraLibrary.AllLayers);
        }
    }

    /// <summary>What an agent is doing.</summary>
    public enum AgentStatus : uint
    {
        /// <summary>It has no orders.</summary>
        Idle = IGRA_AGENT_IDLE,
        /// <summary>It is on its way.</summary>
        Moving = IGRA_AGENT_MOVING,
        /// <summary>It has reached its goal, or the group that stands round it.</summary>
        Arrived = IGRA_AGENT_ARRIVED,
        /// <summary>It has made no headway for the crowd's stuck time, and keeps trying.</summary>
        Stuck = IGRA_AGENT_STUCK,
        /// <summary>Its goal is out of reach, so it goes as near as it can.</summary>
        NoPath = IGRA_AGENT_NO_PATH,
        /// <summary>It is crossing a link.</summary>
        OnLink = IGRA_AGENT_ON_LINK,
        /// <summary>It is paused.</summary>
        Paused = IGRA_AGENT_PAUSED,
        /// <summary>It is waiting for a new path, and follows its old one meanwhile.</summary>
        Planning = IGRA_AGENT_PLANNING,
    }
}
