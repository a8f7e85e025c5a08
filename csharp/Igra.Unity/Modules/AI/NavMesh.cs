#nullable enable
namespace UnityEngine.AI
{
    public struct NavMeshTriangulation
    {
        public Vector3[] vertices;
        public int[] indices;
        public int[] areas;
    }

    public struct NavMeshBuildSettings
    {
        public float agentRadius { get; set; }
        public float agentHeight { get; set; }
        public float agentClimb { get; set; }
    }

    public static class NavMesh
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
        public static int GetSettingsCount() => 1;

        /// <summary>A new project's one agent type.</summary>
        public static NavMeshBuildSettings GetSettingsByIndex(int index) =>
            new() { agentRadius = 0.5f, agentHeight = 2, agentClimb = 0.75f };
    }
}
