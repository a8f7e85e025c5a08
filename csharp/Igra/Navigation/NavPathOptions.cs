#nullable enable
using static Igra.Native.NativeMethods;

namespace Igra
{
    public unsafe partial struct NavPathOptions
    {
        /// <summary>What a unit of length costs in an area.</summary>
        public readonly float GetCost(int area) => areaCosts[Checked(area)];

        /// <summary>Sets what a unit of length costs in an area, from 1/1024 to 1024. 0 closes the area.</summary>
        public void SetCost(int area, float cost) => areaCosts[Checked(area)] = cost;

        private static int Checked(int area) =>
            (uint)area < IGRA_NAVMESH_AREAS ? area : throw new System.ArgumentOutOfRangeException(nameof(area));
    }
}
