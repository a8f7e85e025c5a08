#nullable enable
using Igra.Native;
using static Igra.Native.NativeMethods;
#if UNITY_5_3_OR_NEWER
using UnityEngine;
#else
using System.Numerics;
#endif

namespace Igra
{
    /// <summary>A <see cref="Crowd"/> for Burst jobs: pointers in, a status out, and no exceptions.</summary>
    public readonly unsafe struct CrowdView
    {
        private readonly IgraCrowd handle;
        private readonly IgraGrid grid;
        private readonly IgraNavMesh mesh;

        internal CrowdView(IgraCrowd handle, IgraGrid grid, IgraNavMesh mesh) =>
            (this.handle, this.grid, this.mesh) = (handle, grid, mesh);

        /// <summary>Adds agents that stand still, and writes their ids.</summary>
        public Status Add(CrowdAgent* agents, int count, int* ids) => igra_crowd_add(handle, agents, count, ids);

        /// <summary>Gives agents new sizes, speeds, priorities and layers.</summary>
        public Status Set(int* ids, CrowdAgent* agents, int count) => igra_crowd_set(handle, ids, agents, count);

        /// <summary>Carries out commands in order, or none if one is bad.</summary>
        public Status Command(CrowdCommand* commands, int count) => igra_crowd_command(handle, commands, count);

        /// <inheritdoc cref="Crowd.States"/>
        public Status States(int* ids, int count, AgentState* states) => igra_crowd_states(handle, ids, count, states);

        /// <summary>Gives agents new traits.</summary>
        public Status SetTraits(int* ids, AgentTraits* traits, int count) =>
            igra_crowd_set_traits(handle, ids, traits, count);

        /// <summary>Sends agents to slots round a goal. The options may be null.</summary>
        public Status MoveGroup(int* ids, int count, Vector3 goal, GroupOptions* options) =>
            igra_crowd_move_group(handle, ids, count, &goal, options);

        /// <summary>Sends agents to within a gap of a box. The rotation may be null.</summary>
        public Status Approach(int* ids, int count, Aabb bounds, Quaternion* rotation, float gap) =>
            igra_crowd_approach(handle, ids, count, &bounds, rotation, gap);

        /// <inheritdoc cref="Crowd.SetPath"/>
        public Status SetPath(int id, Vector3* points, int count, float distance) =>
            igra_crowd_set_path(handle, id, points, count, distance);

        /// <summary>Writes every agent's state at its id. The stride is in bytes.</summary>
        public Status WriteStates(AgentState* states, int stride, int count) =>
            igra_crowd_write_states(handle, states, stride, count);

        /// <summary>How agents stand with their orders, and which way they face.</summary>
        public Status Details(int* ids, int count, AgentDetails* details) =>
            igra_crowd_details(handle, ids, count, details);

        /// <summary>What agents are like, with their present positions.</summary>
        public Status Settings(int* ids, int count, CrowdAgent* agents) =>
            igra_crowd_settings(handle, ids, count, agents);

        /// <summary>The traits of agents.</summary>
        public Status Traits(int* ids, int count, AgentTraits* traits) => igra_crowd_traits(handle, ids, count, traits);

        /// <summary>The serial number of the agent that has each id, or 0 where none has.</summary>
        public Status Serials(int* ids, int count, int* serials) => igra_crowd_serials(handle, ids, count, serials);

        /// <summary>Writes an agent's way, from where it is to where it will stop.</summary>
        public Status Path(int id, NavStep* steps, int capacity, out int needed) =>
            igra_crowd_path(handle, id, steps, capacity, out needed);

        /// <summary>Writes the agents whose rims are within a gap of an agent's, nearest first.</summary>
        public Status Neighbors(int id, float gap, int* ids, int capacity, out int needed) =>
            igra_crowd_neighbors(handle, id, gap, ids, capacity, out needed);

        /// <summary>Moves everyone. Strides are in bytes, and the velocities may be null.</summary>
        public Status Step(float seconds, Vector3* positions, int positionStride, Vector3* velocities,
            int velocityStride, int count, FlowFieldView* fields = null, int fieldCount = 0)
        {
            if (mesh.bits != 0)
            {
                return igra_crowd_step_on_mesh(handle, mesh, seconds, positions, positionStride, velocities,
                    velocityStride, count);
            }
            if (grid.bits == 0)
                return igra_crowd_step(handle, seconds, positions, positionStride, velocities, velocityStride, count);
            IgraFlowField* handles = stackalloc IgraFlowField[IGRA_MAX_CROWD_FIELDS];
            for (int at = 0; at < fieldCount && at < IGRA_MAX_CROWD_FIELDS; at++) handles[at] = fields[at].Handle;
            return igra_crowd_step_on_grid(handle, grid, handles, fieldCount, seconds, positions, positionStride,
                velocities, velocityStride, count);
        }

        /// <summary>Writes what happened in the last step, in order of id.</summary>
        public Status Events(CrowdEvent* events, int capacity, out int needed) =>
            igra_crowd_events(handle, events, capacity, out needed);
    }
}
