#nullable enable
using static Igra.Native.NativeMethods;
#if UNITY_5_3_OR_NEWER
using UnityEngine;
#else
using System.Numerics;
#endif

namespace Igra
{
    public readonly partial struct CrowdCommand
    {
        private CrowdCommand(int agent, int kind, Vector3 vector = default, float distance = 0, int field = 0) =>
            (this.agent, this.kind, this.vector, this.distance, this.field) = (agent, kind, vector, distance, field);

        /// <summary>Drop the goal, and stand.</summary>
        public static CrowdCommand Stop(int agent) => new CrowdCommand(agent, IGRA_CROWD_COMMAND_STOP);

        /// <summary>
        /// Find a path, and walk to within a distance of the goal. Repeating the current order changes nothing.
        /// </summary>
        public static CrowdCommand MoveTo(int agent, Vector3 goal, float distance = 0) =>
            new CrowdCommand(agent, IGRA_CROWD_COMMAND_MOVE_TO, goal, distance);

        /// <summary>
        /// Follow one of <see cref="Crowd.Fields"/>, until its cost times the cell size is within a distance.
        /// </summary>
        public static CrowdCommand Follow(int agent, int field = 0, float distance = 0) =>
            new CrowdCommand(agent, IGRA_CROWD_COMMAND_FOLLOW, default, distance, field);

        /// <summary>Keep to a velocity, as far as the top speed, walls and others allow.</summary>
        public static CrowdCommand SetVelocity(int agent, Vector3 velocity) =>
            new CrowdCommand(agent, IGRA_CROWD_COMMAND_SET_VELOCITY, velocity);

        /// <summary>Add to the velocity. The agent recovers at its acceleration, and keeps its orders.</summary>
        public static CrowdCommand Knock(int agent, Vector3 velocity) =>
            new CrowdCommand(agent, IGRA_CROWD_COMMAND_KNOCK, velocity);

        /// <summary>Jump to a position, at rest, and make for the same goal from there.</summary>
        public static CrowdCommand Teleport(int agent, Vector3 position) =>
            new CrowdCommand(agent, IGRA_CROWD_COMMAND_TELEPORT, position);

        /// <summary>Freeze. Others walk round, and nothing pushes it.</summary>
        public static CrowdCommand Pause(int agent) => new CrowdCommand(agent, IGRA_CROWD_COMMAND_PAUSE);

        /// <summary>Carry on after a pause.</summary>
        public static CrowdCommand Resume(int agent) => new CrowdCommand(agent, IGRA_CROWD_COMMAND_RESUME);

        /// <summary>Leave the crowd, and free the id.</summary>
        public static CrowdCommand Remove(int agent) => new CrowdCommand(agent, IGRA_CROWD_COMMAND_REMOVE);

        /// <summary>
        /// Drop the goal, and stand firm. Others route round, and only a knock moves it. The next order ends this.
        /// </summary>
        public static CrowdCommand Hold(int agent) => new CrowdCommand(agent, IGRA_CROWD_COMMAND_HOLD);

        /// <summary>
        /// Keep within a gap of another agent, rim to rim. If that one is removed, this one stops with NoPath.
        /// </summary>
        public static CrowdCommand Chase(int agent, int quarry, float gap = 0) =>
            new CrowdCommand(agent, IGRA_CROWD_COMMAND_CHASE, default, gap, quarry);

        /// <summary>Land at the end of the link that the agent is on, if any, and carry on.</summary>
        public static CrowdCommand FinishLink(int agent) => new CrowdCommand(agent, IGRA_CROWD_COMMAND_FINISH_LINK);

        /// <summary>Turn to a direction, until it has somewhere else to look.</summary>
        public static CrowdCommand Face(int agent, Vector3 direction) =>
            new CrowdCommand(agent, IGRA_CROWD_COMMAND_FACE, direction);

        /// <summary>
        /// Stand at a position nearby, and keep the velocity and the path, as for root motion. Not while on a link.
        /// </summary>
        public static CrowdCommand Reposition(int agent, Vector3 position) =>
            new CrowdCommand(agent, IGRA_CROWD_COMMAND_REPOSITION, position);
    }

    /// <summary>The shape in which a group moves.</summary>
    public enum Formation : uint
    {
        /// <summary>As it stands now.</summary>
        Present = IGRA_FORMATION_PRESENT,
        /// <summary>Side by side.</summary>
        Line = IGRA_FORMATION_LINE,
        /// <summary>One behind another.</summary>
        Column = IGRA_FORMATION_COLUMN,
        /// <summary>In about as many rows as columns.</summary>
        Box = IGRA_FORMATION_BOX,
    }
}
