#nullable enable
#if IGRA_PHYSICS_2D
using System.Collections.Generic;
using UnityEngine;

namespace Igra.Components
{
    internal sealed partial class ColliderReader
    {
        /// <summary>The pieces that Unity's physics has made of a collider, with their corners in the world.</summary>
        public static List<(PhysicsShape2D Shape, List<Vector2> Corners)> PiecesOf(Collider2D collider)
        {
#if IGRA_TILEMAP
            if (collider.TryGetComponent(out UnityEngine.Tilemaps.TilemapCollider2D tiles))
                tiles.ProcessTilemapChanges();
#endif
            Physics2D.SyncTransforms();
            var (group, corners, pieces) =
                (new PhysicsShapeGroup2D(), new List<Vector2>(), new List<(PhysicsShape2D, List<Vector2>)>());
            for (int i = 0, count = collider.GetShapes(group); i < count; i++)
            {
                group.GetShapeVertices(i, corners);
                pieces.Add((group.GetShape(i),
                    corners.ConvertAll(at => (Vector2)group.localToWorldMatrix.MultiplyPoint3x4(at))));
            }
            return pieces;
        }

        private static Body RoundSegment(Vector2 from, Vector2 to, float radius) =>
            Body2D.Rectangle(new Vector2(Vector2.Distance(from, to), 0), radius: radius)
                .At((from + to) / 2, Mathf.Atan2(to.y - from.y, to.x - from.x));

        private Body? ReadFlat(Collider2D collider, Vector2 scale)
        {
            (Vector3 position, Quaternion rotation) = PoseOf(collider, collider.transform);
            Vector2 Local(Vector2 world) => Quaternion.Inverse(rotation) * ((Vector3)world - position);
            Vector2 center = Local(collider.transform.TransformPoint(collider.offset));
            if (ColliderMirror.MergedInto(collider) != collider) return null;
            switch (collider)
            {
                case BoxCollider2D box: return Body2D.Rectangle(box.size * scale, center, box.edgeRadius);
                case CircleCollider2D disc: return Body2D.Circle(disc.radius * Mathf.Max(scale.x, scale.y), center);
                case CapsuleCollider2D capsule:
                    Vector2 size = capsule.size * scale;
                    float length = Mathf.Max(size.x, size.y);
                    bool isUpright = capsule.direction == CapsuleDirection2D.Vertical;
                    return Body2D.Capsule(isUpright ? new Vector2(size.x, length) : new Vector2(length, size.y),
                        center);
            }
            var bodies = new List<Body>();
            foreach ((PhysicsShape2D shape, List<Vector2> corners) in PiecesOf(collider))
                AddPiece(shape, corners.ConvertAll(Local), bodies);
            // A lone segment has a pose of its own, which only a compound keeps.
            if (bodies.Count == 1 && bodies[0].Kind != ShapeKind.Box) return bodies[0];
            return bodies.Count > 0 ? Body.Compound(Keep(new CompoundShape(bodies.AsSpan()))) : (Body?)null;
        }

        private void AddPiece(PhysicsShape2D shape, List<Vector2> corners, List<Body> bodies)
        {
            if (shape.shapeType == PhysicsShapeType2D.Circle) bodies.Add(Body2D.Circle(shape.radius, corners[0]));
            else if (shape.shapeType == PhysicsShapeType2D.Polygon)
            {
                bodies.Add(Body2D.Mesh(Keep(CollisionMesh.ConvexPolygon(corners.AsSpan()))));
                corners.Add(corners[0]);
            }
            else if (shape.radius == 0) bodies.Add(Body2D.Mesh(Keep(CollisionMesh.Chain(corners.AsSpan()))));

            // An edge radius makes a capsule of each side.
            for (int i = 1; i < corners.Count && shape.radius > 0; i++)
                bodies.Add(RoundSegment(corners[i - 1], corners[i], shape.radius));
        }
    }
}
#endif
