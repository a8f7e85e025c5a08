#nullable enable
using System;

namespace UnityEngine
{
    public enum QueryTriggerInteraction { UseGlobal, Ignore, Collide }

    public partial class Physics
    {
        public const int DefaultRaycastLayers = ~4;

        public static bool queriesHitTriggers => true;
        public static bool queriesHitBackfaces => false;

        /// <summary>Here, layers 8 and 9 alone ignore each other.</summary>
        public static bool GetIgnoreLayerCollision(int layer1, int layer2) => (1 << layer1 | 1 << layer2) == 0x300;
    }

    public partial class Rigidbody : Component { }

    public partial class WheelCollider : Collider { }

    public partial class CharacterController : Collider
    {
        public Vector3 center { get; set; }
        public float radius { get; set; } = 0.5f;
        public float height { get; set; } = 2;
    }

    public partial class TerrainCollider : Collider
    {
        public TerrainData? terrainData { get; set; }
    }

    public sealed partial class TerrainData : Object
    {
        private float[,] samples = new float[0, 0];
        private bool[,] solid = new bool[0, 0];

        public int heightmapResolution { get; set; }
        public Vector3 size { get; set; }
        public Vector3 heightmapScale =>
            new(size.x / (heightmapResolution - 1), size.y, size.z / (heightmapResolution - 1));

        public void SetHeights(int xBase, int yBase, float[,] heights) => samples = heights;
        public void SetHoles(int xBase, int yBase, bool[,] holes) => solid = holes;
        public float[,] GetHeights(int xBase, int yBase, int width, int height) => Whole(samples, width, height);
        public bool[,] GetHoles(int xBase, int yBase, int width, int height) => Whole(solid, width, height);

        private static T[,] Whole<T>(T[,] values, int width, int height) =>
            values.Length == width * height ? values
                : throw new ArgumentException("Only the whole terrain can be read.");
    }
}

namespace UnityEngine.AI
{
    public struct NavMeshTriangulation
    {
        public Vector3[] vertices;
        public int[] indices;
        public int[] areas;
    }

    public static partial class NavMesh
    {
        /// <summary>What a test says that Unity has baked.</summary>
        internal static NavMeshTriangulation? Baked { get; set; }

        public static NavMeshTriangulation CalculateTriangulation() => Baked ?? new NavMeshTriangulation
        {
            vertices = new Vector3[0],
            indices = new int[0],
            areas = new int[0],
        };

        public static float GetAreaCost(int areaIndex) => areaIndex == 2 ? 2 : 1;
    }
}
