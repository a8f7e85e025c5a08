#nullable enable
namespace UnityEngine
{
    public partial class Collider : Component
    {
        [field: Saved("m_Enabled")] public bool enabled { get; set; } = true;
        [field: Saved("m_IsTrigger")] public bool isTrigger { get; set; }
    }

    public partial class BoxCollider : Collider
    {
        [field: Saved("m_Center")] public Vector3 center { get; set; }
        [field: Saved("m_Size")] public Vector3 size { get; set; } = Vector3.one;
    }

    public partial class SphereCollider : Collider
    {
        [field: Saved("m_Center")] public Vector3 center { get; set; }
        [field: Saved("m_Radius")] public float radius { get; set; } = 0.5f;
    }

    public partial class CapsuleCollider : Collider
    {
        [field: Saved("m_Center")] public Vector3 center { get; set; }
        [field: Saved("m_Radius")] public float radius { get; set; } = 0.5f;
        [field: Saved("m_Height")] public float height { get; set; } = 1;
        [field: Saved("m_Direction")] public int direction { get; set; } = 1;
    }

    public partial class MeshCollider : Collider
    {
        [field: Saved("m_Mesh")] public Mesh? sharedMesh { get; set; }
        [field: Saved("m_Convex")] public bool convex { get; set; }
    }
}
