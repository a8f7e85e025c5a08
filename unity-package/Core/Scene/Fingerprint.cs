#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using UnityEngine;

namespace Igra.Components
{
    /// <summary>
    /// A hash of what a bake was made from. It takes values as scenes store them, never poses in the world, whose
    /// rounding differs from one processor to another.
    /// </summary>
    internal sealed class Fingerprint
    {
        private const ulong Seed = 14695981039346656037, Prime = 1099511628211;
        private const double StepsPerUnit = 4096;

        private readonly Dictionary<Mesh, ulong> meshes = new Dictionary<Mesh, ulong>();
        private ulong common = Seed, editors = Seed;

        /// <summary>Of what a player can read too. It is never 0.</summary>
        public long Common => (long)(common | 1);

        /// <summary>Of what only the editor can read. It is 0 where that could not be done.</summary>
        public long EditorOnly => IsComplete ? (long)(editors | 1) : 0;

        private bool IsComplete { get; set; } = Application.isEditor;

        public void Add(params float[] values)
        {
            foreach (float value in values)
                Mix(ref common, (long)Math.Round(Math.Clamp(value * StepsPerUnit, -1e18, 1e18)));
        }

        public void Add(Vector3 vector) => Add(vector.x, vector.y, vector.z);

        public void AddExactly(long value) => Mix(ref common, value);

        public void AddBytes<T>(Span<T> items) where T : struct => AddExactly((long)HashOf(items));

        /// <summary>Adds what only the editor is sure to have. With nothing, that part is unknown.</summary>
        public void AddForEditor<T>(Span<T> items) where T : struct
        {
            IsComplete &= !items.IsEmpty;
            Mix(ref editors, (long)HashOf(items));
        }

        public void AddPose(Transform? place)
        {
            for (; place != null; place = place.parent)
            {
                Quaternion turn = place.localRotation;
                Add(turn.x, turn.y, turn.z, turn.w);
                Add(place.localPosition);
                Add(place.localScale);
            }
        }

        /// <summary>Adds colliders, or rendered meshes.</summary>
        public void Add(IEnumerable<Component> sources)
        {
            foreach (Component source in sources)
            {
                Add(source.gameObject.layer, source.gameObject.activeInHierarchy && Colliders.IsEnabled(source) ? 1 : 0,
                    Colliders.IsTrigger(source) ? 1 : 0, Colliders.IsOneWay(source) ? 1 : 0);
                AddPose(source.transform);
                AddShape(source);
            }
        }

        private static void Mix(ref ulong hash, long value) => hash = (hash ^ (hash >> 29) ^ (ulong)value) * Prime;

        private static ulong HashOf<T>(Span<T> items) where T : struct
        {
            Span<byte> bytes = MemoryMarshal.AsBytes(items);
            ulong hash = Seed;
            foreach (int word in MemoryMarshal.Cast<byte, int>(bytes)) Mix(ref hash, word);
            foreach (byte rest in bytes.Slice(bytes.Length & ~3)) Mix(ref hash, rest);
            return hash;
        }

        private void AddShape(Component source)
        {
            switch (source)
            {
#if IGRA_TERRAIN
                case TerrainCollider terrain when terrain.terrainData != null:
                    AddTerrain(terrain.terrainData, ColliderReader.HasSolidTrees(terrain));
                    break;
#endif
#if IGRA_PHYSICS
                case BoxCollider it: Add(it.center.x, it.center.y, it.center.z, it.size.x, it.size.y, it.size.z); break;
                case SphereCollider it: Add(it.center.x, it.center.y, it.center.z, it.radius); break;
                case CapsuleCollider it:
                    Add(it.center.x, it.center.y, it.center.z, it.radius, it.height, it.direction);
                    break;
                case CharacterController it: Add(it.center.x, it.center.y, it.center.z, it.radius, it.height); break;
                case MeshCollider it when it.sharedMesh != null:
                    Add(it.convex ? 1 : 0);
                    AddMesh(it.sharedMesh, it.sharedMesh.isReadable);
                    break;
#endif
#if IGRA_PHYSICS_2D
                case BoxCollider2D it: Add(it.offset.x, it.offset.y, it.size.x, it.size.y, it.edgeRadius); break;
                case CircleCollider2D it: Add(it.offset.x, it.offset.y, it.radius); break;
                case CapsuleCollider2D it:
                    Add(it.offset.x, it.offset.y, it.size.x, it.size.y, (int)it.direction);
                    break;
                case Collider2D it:
                    foreach ((PhysicsShape2D shape, List<Vector2> corners) in ColliderReader.PiecesOf(it))
                        corners.ForEach(corner => Add(corner.x, corner.y, shape.radius));
                    break;
#endif
                // Static batching gives a renderer another mesh, in Play and in players.
                case MeshFilter when ColliderReader.IsBatched(source): IsComplete = false; break;
                case MeshFilter it when it.sharedMesh != null: AddMesh(it.sharedMesh, isCommon: false); break;
            }
        }

        private void AddMesh(Mesh mesh, bool isCommon)
        {
            if (!isCommon && !IsComplete) return;
            if (!meshes.TryGetValue(mesh, out ulong hash))
            {
                MeshGeometry geometry = MeshGeometry.Of(mesh);
                meshes[mesh] = hash = HashOf(geometry.vertices.AsSpan()) * Prime ^ HashOf(geometry.indices.AsSpan());
            }
            Mix(ref isCommon ? ref common : ref editors, (long)hash);
        }

#if IGRA_TERRAIN
        private void AddTerrain(TerrainData data, bool hasTrees)
        {
            int side = data.heightmapResolution;
            Add(data.size);
            (float[,] heights, bool[,] solid) =
                (data.GetHeights(0, 0, side, side), data.GetHoles(0, 0, side - 1, side - 1));
            for (int z = 0; z < side; z++)
            {
                for (int x = 0; x < side; x++)
                {
                    bool isHole = x < side - 1 && z < side - 1 && !solid[z, x];
                    AddExactly(2 * (long)(heights[z, x] * ushort.MaxValue) + (isHole ? 1 : 0));
                }
            }
            if (!hasTrees) return;
            foreach (Collider[] kind in ColliderReader.TreeColliders(data)) Add(kind);
            foreach (TreeInstance tree in data.treeInstances)
            {
                Add(Vector3.Scale(tree.position, data.size));
                Add(tree.prototypeIndex, tree.widthScale, tree.heightScale, tree.rotation);
            }
        }
#endif
    }
}
