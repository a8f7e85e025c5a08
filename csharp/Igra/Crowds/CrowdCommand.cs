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
    }
}
