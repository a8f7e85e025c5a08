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
