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
    /// <summary>
    /// How the triangles of a <see cref="NavigationMesh"/> are joined. Start from <see cref="Default"/>.
    /// </summary>
    public unsafe struct NavigationMeshOptions
    {
        private IgraNavMeshOptions native;

        /// <summary>Suits Unity's own triangulation.</summary>
        public static NavigationMeshOptions Default
        {
            get
            {
                NavigationMeshOptions options;
                igra_navmesh_options_init(&options.native, (uint)sizeof(IgraNavMeshOptions));
                return options;
            }
        }

        /// <summary>The plane that the floors roughly lie on.</summary>
        public GridPlane Plane { readonly get => (GridPlane)native.plane; set => native.plane = (uint)value; }

        /// <summary>Edges that run together within this distance, seen from above, are joined.</summary>
        public float WeldDistance { readonly get => native.weld_distance; set => native.weld_distance = value; }

        /// <summary>The most that joined edges may differ in height.</summary>
        public float StepHeight { readonly get => native.step_height; set => native.step_height = value; }

        /// <summary>A link with an end farther than this from the mesh is skipped.</summary>
        public float LinkReach { readonly get => native.link_reach; set => native.link_reach = value; }
    }
}
