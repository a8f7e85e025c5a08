#nullable enable
using Igra.Native;
using static Igra.Native.NativeMethods;

namespace Igra
{
    /// <summary>How agents keep out of each other's way.</summary>
    public enum Avoidance : uint
    {
        /// <summary>Reciprocal velocity obstacles: agents see collisions coming, and barely overlap.</summary>
        Orca = IGRA_AVOIDANCE_ORCA,
        /// <summary>Agents that touch push apart. It is cheaper, and a horde may squeeze.</summary>
        Separation = IGRA_AVOIDANCE_SEPARATION,
    }

    /// <summary>How a crowd behaves. Start from <see cref="Default"/>.</summary>
    public unsafe struct CrowdOptions
    {
        private IgraCrowdOptions native;

        /// <summary>ORCA with ten neighbours, on the XZ plane.</summary>
        public static CrowdOptions Default
        {
            get
            {
                CrowdOptions options;
                igra_crowd_options_init(&options.native, (uint)sizeof(IgraCrowdOptions));
                return options;
            }
        }

        /// <summary>How agents keep out of each other's way.</summary>
        public Avoidance Avoidance
        {
            readonly get => (Avoidance)native.avoidance;
            set => native.avoidance = (uint)value;
        }

        /// <summary>The plane that they walk in. A grid or mesh must have the same.</summary>
        public GridPlane Plane
        {
            readonly get => (GridPlane)native.plane;
            set => native.plane = (uint)value;
        }

        /// <summary>How many of its nearest neighbours an agent heeds, at most 16. 0 turns avoidance off.</summary>
        public int MaxNeighbors
        {
            readonly get => (int)native.max_neighbors;
            set => native.max_neighbors = (uint)value;
        }

        /// <summary>How far an agent looks under ORCA. It is raised to four times the largest radius.</summary>
        public float NeighborDistance
        {
            readonly get => native.neighbor_distance;
            set => native.neighbor_distance = value;
        }

        /// <summary>How many seconds ahead ORCA looks.</summary>
        public float TimeHorizon
        {
            readonly get => native.time_horizon;
            set => native.time_horizon = value;
        }

        /// <summary>Agents further apart in height than this are on different floors.</summary>
        public float FloorGap
        {
            readonly get => native.floor_gap;
            set => native.floor_gap = value;
        }

        /// <summary>A longer step is shortened to this many seconds.</summary>
        public float MaxSeconds
        {
            readonly get => native.max_seconds;
            set => native.max_seconds = value;
        }

        /// <summary>The seconds without headway after which an agent is stuck.</summary>
        public float StuckTime
        {
            readonly get => native.stuck_time;
            set => native.stuck_time = value;
        }

        /// <summary>The most nodes that path searches expand in a step, or 0 for any number.</summary>
        public int MaxNodes
        {
            readonly get => (int)native.max_nodes;
            set => native.max_nodes = (uint)value;
        }
    }
}
