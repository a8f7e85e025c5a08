#nullable enable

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
}
