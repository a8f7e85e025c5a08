#nullable enable
using System.Collections.Generic;
using System.Linq;

namespace UnityEngine
{
    public enum RigidbodyType2D { Dynamic, Kinematic, Static }

    public enum CapsuleDirection2D { Vertical, Horizontal }

    public enum PhysicsShapeType2D { Circle, Capsule, Polygon, Edges }

    public partial class Physics2D
    {
        public static bool queriesHitTriggers => true;
        public static bool queriesStartInColliders => true;

        public static bool GetIgnoreLayerCollision(int layer1, int layer2) => false;
        public static void SyncTransforms() { }
    }

    public sealed partial class Rigidbody2D : Component
    {
        public RigidbodyType2D bodyType { get; set; }
    }

    public struct PhysicsShape2D
    {
        public PhysicsShapeType2D shapeType { get; set; }
        public float radius { get; set; }
    }

    public partial class PhysicsShapeGroup2D
    {
        public PhysicsShapeGroup2D(int shapeCapacity = 1, int vertexCapacity = 8) { }

        public Matrix4x4 localToWorldMatrix { get; set; }
        internal PhysicsShapeType2D Kind { get; set; }
        internal float Radius { get; set; }
        internal Vector2[][] Shapes { get; set; } = null!;

        public PhysicsShape2D GetShape(int shapeIndex) => new() { shapeType = Kind, radius = Radius };

        public void GetShapeVertices(int shapeIndex, List<Vector2> vertices)
        {
            vertices.Clear();
            vertices.AddRange(Shapes[shapeIndex]);
        }
    }

    public sealed class PlatformEffector2D : Behaviour
    {
        public bool useOneWay { get; set; } = true;
    }

    public partial class Collider2D : Behaviour
    {
        [field: Saved("m_IsTrigger")] public bool isTrigger { get; set; }
        [field: Saved("m_Offset")] public Vector2 offset { get; set; }
        public bool usedByEffector { get; set; }
        public bool usedByComposite { get; set; }

        /// <summary>Here, a composite is on offer to the other colliders of its own object.</summary>
        public CompositeCollider2D? composite =>
            this is CompositeCollider2D ? null : GetComponent<CompositeCollider2D>();

        /// <summary>In local space.</summary>
        internal virtual IEnumerable<Vector2[]> Pieces => Enumerable.Empty<Vector2[]>();

        /// <summary>Shapes are relative to the Rigidbody2D, or without one to the world.</summary>
        public int GetShapes(PhysicsShapeGroup2D physicsShapeGroup)
        {
            Transform? body = GetComponentInParent<Rigidbody2D>()?.transform;
            Matrix4x4 pose = body is null ? Matrix4x4.identity
                : Matrix4x4.TRS(body.position, body.rotation, Vector3.one);
            Vector2 Place(Vector2 point) => pose.inverse.MultiplyPoint3x4(transform.TransformPoint(point + offset));
            physicsShapeGroup.localToWorldMatrix = pose;
            physicsShapeGroup.Radius = (this as EdgeCollider2D)?.edgeRadius ?? 0;
            physicsShapeGroup.Kind = this is EdgeCollider2D or CompositeCollider2D ? PhysicsShapeType2D.Edges
                : PhysicsShapeType2D.Polygon;
            physicsShapeGroup.Shapes =
                Pieces.Where(_ => isActiveAndEnabled).Select(piece => piece.Select(Place).ToArray()).ToArray();
            return physicsShapeGroup.Shapes.Length;
        }
    }

    public sealed partial class BoxCollider2D : Collider2D
    {
        [field: Saved("m_Size")] public Vector2 size { get; set; } = Vector2.one;
        public float edgeRadius { get; set; }
    }

    public sealed partial class CircleCollider2D : Collider2D
    {
        [field: Saved("m_Radius")] public float radius { get; set; } = 0.5f;
    }

    public sealed partial class CapsuleCollider2D : Collider2D
    {
        public Vector2 size { get; set; } = new(0.5f, 1);
        public CapsuleDirection2D direction { get; set; }
    }

    /// <summary>Only convex outlines.</summary>
    public sealed partial class PolygonCollider2D : Collider2D
    {
        public Vector2[] points { get; set; } = new Vector2[0];
        internal override IEnumerable<Vector2[]> Pieces => new[] { points };
    }

    public sealed partial class EdgeCollider2D : Collider2D
    {
        public float edgeRadius { get; set; }
        public Vector2[] points { get; set; } = new Vector2[0];
        internal override IEnumerable<Vector2[]> Pieces => new[] { points };
    }

    /// <summary>Gives the outline of each piece, without merging them.</summary>
    public sealed partial class CompositeCollider2D : Collider2D
    {
        internal override IEnumerable<Vector2[]> Pieces => GetComponentsInChildren<Collider2D>(false)
            .Where(part => part.usedByComposite && part.composite == this).SelectMany(part => part.Pieces)
                .Select(piece => piece.Append(piece[0]).ToArray());
    }
}
