#nullable enable
using Igra.Native;
using static Igra.Native.NativeMethods;

namespace Igra
{
    /// <summary>Who is walking on a <see cref="NavigationMesh"/>. Start from <see cref="Default"/>.</summary>
    public unsafe struct NavPathOptions
    {
        private IgraNavPathOptions native;

        /// <summary>Every area costs 1, and ends may be 2 units from the mesh.</summary>
        public static NavPathOptions Default
        {
            get
            {
                NavPathOptions options;
                igra_nav_path_options_init(&options.native, (uint)sizeof(IgraNavPathOptions));
                return options;
            }
        }

        /// <summary>How far from the mesh an end may be.</summary>
        public float SnapDistance { readonly get => native.snap_distance; set => native.snap_distance = value; }

        /// <summary>Where the goal is out of reach, go as near to it as can be.</summary>
        public bool Partial { readonly get => native.partial != 0; set => native.partial = value ? 1u : 0u; }

        /// <summary>What a unit of length costs in an area.</summary>
        public readonly float GetCost(int area) => native.area_costs[Checked(area)];

        /// <summary>Sets what a unit of length costs in an area, from 1/1024 to 1024. 0 closes the area.</summary>
        public void SetCost(int area, float cost) => native.area_costs[Checked(area)] = cost;

        private static int Checked(int area) =>
            (uint)area < IGRA_NAVMESH_AREAS ? area : throw new System.ArgumentOutOfRangeException(nameof(area));
    }
}
