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

        private readonly Dictionary<Mesh, MeshGeometry> byMesh = new Dictionary<Mesh, MeshGeometry>();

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

        private void OnEnable()
        {
            foreach (MeshGeometry copy in copies.FindAll(copy => copy.mesh != null)) byMesh[copy.mesh!] = copy;
            Loaded.Add(this);
        }

        private void OnDisable() => Loaded.Remove(this);
    }
}
