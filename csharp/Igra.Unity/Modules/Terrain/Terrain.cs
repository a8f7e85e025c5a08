#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;

namespace UnityEngine
{
    public class TerrainCollider : Collider
    {
        [Saved("m_EnableTreeColliders")] internal bool HasTrees = true;

        public TerrainData? terrainData { get; set; }

        internal override IEnumerable<(Collider, Matrix4x4)> Solids => terrainData!.treeInstances.Where(_ => HasTrees)
            .SelectMany(tree =>
                terrainData.treePrototypes[tree.prototypeIndex].prefab!.GetComponentsInChildren<Collider>(true)
                .Select(part =>
                    (part, Matrix4x4.TRS(transform.position + Vector3.Scale(tree.position, terrainData.size),
                        Quaternion.Euler(0, tree.rotation * Mathf.Rad2Deg, 0),
                        new Vector3(tree.widthScale, tree.heightScale, tree.widthScale)))));
    }

    public struct TreeInstance
    {
        public Vector3 position;
        public float widthScale, heightScale, rotation;
        public int prototypeIndex;
    }

    public sealed class TreePrototype
    {
        public GameObject? prefab { get; set; }
    }

    public sealed class TerrainData : Object
    {
        private float[,]? samples;
        private bool[,]? solid;

        public int heightmapResolution { get; set; }
        public Vector3 size { get; set; }
        public TreeInstance[] treeInstances { get; set; } = new TreeInstance[0];
        public TreePrototype[] treePrototypes { get; set; } = new TreePrototype[0];
        public Vector3 heightmapScale =>
            new(size.x / (heightmapResolution - 1), size.y, size.z / (heightmapResolution - 1));

        public void SetHeights(int xBase, int yBase, float[,] heights) => samples = heights;
        public void SetHoles(int xBase, int yBase, bool[,] holes) => solid = holes;
        public float[,] GetHeights(int xBase, int yBase, int width, int height) => Whole(samples, 0, width, height);
        public bool[,] GetHoles(int xBase, int yBase, int width, int height) => Whole(solid, true, width, height);

        private static T[,] Whole<T>(T[,]? values, T usual, int width, int height)
        {
            if (values != null)
                return values.Length == width * height ? values
                    : throw new ArgumentException("Read the whole terrain.");
            values = new T[height, width];
            for (int i = 0; i < values.Length; i++) values[i / width, i % width] = usual;
            return values;
        }
    }
}
