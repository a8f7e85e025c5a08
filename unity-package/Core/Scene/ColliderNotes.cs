#nullable enable
using System.Collections.Generic;
using UnityEngine;

namespace Igra.Components
{
    /// <summary>
    /// What only the editor can read of the colliders of a scene and its prefabs. A build adds this to the player's
    /// copy of the scene.
    /// </summary>
    [AddComponentMenu(""), DefaultExecutionOrder(-30000)]
    internal sealed class ColliderNotes : MonoBehaviour
    {
        private static readonly List<ColliderNotes> Loaded = new List<ColliderNotes>();

        /// <summary>Of the meshes that have Read/Write off.</summary>
        [HideInInspector] public List<MeshGeometry> copies = new List<MeshGeometry>();

        /// <summary>The terrain colliders that have Enable Tree Colliders off.</summary>
        [HideInInspector] public List<Component> withoutTrees = new List<Component>();

        /// <summary>The filters that a surface may read, and the mesh of each before static batching.</summary>
        [HideInInspector] public List<MeshFilter> filters = new List<MeshFilter>();
        [HideInInspector] public List<Mesh> filterMeshes = new List<Mesh>();

        private readonly Dictionary<Mesh, MeshGeometry> byMesh = new Dictionary<Mesh, MeshGeometry>();
        private readonly Dictionary<MeshFilter, Mesh> unbatched = new Dictionary<MeshFilter, Mesh>();

        public static bool LeavesOutTrees(Component terrain) =>
            Loaded.Exists(scene => scene.withoutTrees.Contains(terrain));

        public static MeshGeometry? CopyOf(Mesh mesh)
        {
            foreach (ColliderNotes scene in Loaded)
            {
                if (scene.byMesh.TryGetValue(mesh, out MeshGeometry? copy)) return copy;
            }
            return null;
        }

        /// <summary>The mesh that a build has replaced with a static batch, of which there is no copy.</summary>
        public static Mesh? BeforeBatching(MeshFilter filter)
        {
            foreach (ColliderNotes scene in Loaded)
            {
                if (scene.unbatched.TryGetValue(filter, out Mesh? mesh)) return mesh;
            }
            return null;
        }

        private void OnEnable()
        {
            for (int i = 0; i < filters.Count; i++)
            {
                if (filters[i] != null && ColliderReader.IsBatched(filters[i])) unbatched[filters[i]] = filterMeshes[i];
            }
            foreach (MeshGeometry copy in copies.FindAll(copy => copy.mesh != null)) byMesh[copy.mesh!] = copy;
            Loaded.Add(this);
        }

        private void OnDisable() => Loaded.Remove(this);
    }
}
