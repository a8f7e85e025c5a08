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
        /// <summary>It has no goal: it stands, or holds its position.</summary>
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
        /// <summary>It waits for a path. Meanwhile it follows its old one, or makes straight for its goal.</summary>
        Planning = IGRA_AGENT_PLANNING,
    }

    /// <summary>How an agent stands with its order.</summary>
    public enum AgentProgress : uint
    {
        /// <summary>It has no goal.</summary>
        NoGoal = IGRA_PROGRESS_NO_GOAL,
        /// <summary>It is getting on.</summary>
        UnderWay = IGRA_PROGRESS_UNDER_WAY,
        /// <summary>It waits for others who are on the move, and will get on when they do.</summary>
        Queued = IGRA_PROGRESS_QUEUED,
        /// <summary>Agents that are paused or hold their positions close every way, for now.</summary>
        Trapped = IGRA_PROGRESS_TRAPPED,
        /// <summary>The map has no way to its goal.</summary>
        OutOfReach = IGRA_PROGRESS_OUT_OF_REACH,
        /// <summary>It stands behind others who have arrived, and closes in when they leave.</summary>
        BehindOthers = IGRA_PROGRESS_BEHIND_OTHERS,
        /// <summary>It is within the order's distance of its goal, or as near as walls let it come.</summary>
        InRange = IGRA_PROGRESS_IN_RANGE,
        /// <summary>It holds its position.</summary>
        Holding = IGRA_PROGRESS_HOLDING,
    }
}
