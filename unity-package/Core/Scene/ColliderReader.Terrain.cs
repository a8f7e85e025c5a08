#nullable enable
#if IGRA_TERRAIN
using System;
using System.Collections.Generic;
using UnityEngine;

namespace Igra.Components
{
    internal sealed partial class ColliderReader
    {
        /// <summary>Scripts cannot see Enable Tree Colliders, which is on unless someone has turned it off.</summary>
        public static bool HasSolidTrees(TerrainCollider terrain)
        {
#if UNITY_EDITOR
            if (Application.isEditor)
            {
                using var saved = new UnityEditor.SerializedObject(terrain);
                return saved.FindProperty("m_EnableTreeColliders")?.boolValue ?? true;
            }
#endif
            return !ColliderNotes.LeavesOutTrees(terrain);
        }

        /// <summary>The colliders of each kind of tree.</summary>
        public static Collider[][] TreeColliders(TerrainData data) => Array.ConvertAll(data.treePrototypes, kind =>
            kind.prefab == null ? Array.Empty<Collider>()
            : Array.FindAll(kind.prefab.GetComponentsInChildren<Collider>(true), part =>
                part.enabled && !part.isTrigger));

        private Body ReadGround(TerrainCollider terrain)
        {
            TerrainData? data = terrain.terrainData;
            if (data == null) throw new NotSupportedException("it has no terrain data");
            int side = data.heightmapResolution;
            return Body.Mesh(Keep(CollisionMesh.Heightfield(
                data.GetHeights(0, 0, side, side), data.heightmapScale, data.GetHoles(0, 0, side - 1, side - 1))));
        }

        private Body? ReadTrees(TerrainCollider terrain)
        {
            TerrainData? data = terrain.terrainData;
            if (data == null || !HasSolidTrees(terrain)) return null;
            (Collider[][] kinds, List<Body> bodies) = (TreeColliders(data), new List<Body>());
            foreach (TreeInstance tree in data.treeInstances)
            {
                var growth = new Vector3(tree.widthScale, tree.heightScale, tree.widthScale);
                Quaternion turn = Quaternion.Euler(0, tree.rotation * Mathf.Rad2Deg, 0);
                foreach (Collider part in kinds[tree.prototypeIndex])
                {
                    Transform place = part.transform;
                    Vector3 offset = turn * Vector3.Scale(place.position - place.root.position, growth);
                    if (Read(part, Vector3.Scale(place.lossyScale, growth)) is Body body)
                        bodies.Add(body.At(Vector3.Scale(tree.position, data.size) + offset, turn * place.rotation));
                }
            }
            // Always a compound, whose parts keep their own poses, and by which a bake tells the trees from the ground.
            return bodies.Count > 0 ? Body.Compound(Keep(new CompoundShape(bodies.AsSpan()))) : (Body?)null;
        }
    }
}
#endif
