#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Tilemaps;

namespace Igra.Components
{
    /// <summary>
    /// Turns Unity's colliders into bodies, scaled by Unity's rules and relative to <see cref="PoseOf"/>.
    /// </summary>
    internal sealed class ColliderReader : IDisposable
    {
        private readonly Dictionary<(Mesh, bool), CollisionMesh> meshes = new Dictionary<(Mesh, bool), CollisionMesh>();
        private readonly List<NativeObject> parts = new List<NativeObject>();

        /// <summary>A terrain never turns, and a 2D collider turns about z alone.</summary>
        public static (Vector3 Position, Quaternion Rotation) PoseOf(Component collider, Transform place)
        {
            if (collider is TerrainCollider) return (place.position, Quaternion.identity);
            if (!(collider is Collider2D)) return (place.position, place.rotation);
            Vector3 right = place.right;
            return ((Vector2)place.position, Quaternion.Euler(0, 0, Mathf.Atan2(right.y, right.x) * Mathf.Rad2Deg));
        }

        /// <summary>When this changes, so has the body. A 2D object that is turned over counts as mirrored.</summary>
        public static Vector3 ScaleOf(Component collider, Transform place)
        {
            Vector3 scale = place.lossyScale;
            if (collider is Collider2D) scale.z = place.forward.z < 0 ? -1 : 1;
            return scale;
        }

        /// <summary>
        /// The body, which is valid until the next call; or null if the collider has no shape for now. One that cannot
        /// be read throws a <see cref="NotSupportedException"/> with the reason.
        /// </summary>
        public Body? Read(Component collider)
        {
            DisposeParts();
            Vector3 scale = collider.transform.lossyScale;
            return collider switch
            {
                BoxCollider box => Body.BoxOfSize(Abs(box.size), box.center).Scaled(scale),
                SphereCollider ball => Body.Sphere(Mathf.Abs(ball.radius), ball.center).Scaled(scale),
                CapsuleCollider it => Body.Capsule(it.radius, it.height, it.center, it.direction).Scaled(scale),
                CharacterController it => Body.Capsule(it.radius, it.height, it.center).Scaled(scale),
                MeshCollider mesh => Body.Mesh(Read(mesh.sharedMesh, mesh.convex), scale),
                TerrainCollider terrain => Read(terrain.terrainData),
                Collider2D flat => Read(flat, Abs(scale)),
                _ => throw new NotSupportedException($"a {collider.GetType().Name} has no counterpart"),
            };
        }

        /// <summary>Forgets a collider's mesh, which may have been edited.</summary>
        public void Forget(Component collider)
        {
            if (collider is MeshCollider it && it.sharedMesh != null
                && meshes.Remove((it.sharedMesh, it.convex), out var old))
                old.Dispose();
        }

        public void Dispose()
        {
            DisposeParts();
            foreach (CollisionMesh mesh in meshes.Values) mesh.Dispose();
        }

        private static Vector3 Abs(Vector3 vector) => Vector3.Max(vector, -vector);

        private CollisionMesh Read(Mesh? mesh, bool isConvex)
        {
            if (mesh == null) throw new NotSupportedException("it has no mesh");
            if (meshes.TryGetValue((mesh, isConvex), out CollisionMesh? known)) return known;
            // Outside Play mode, the editor can read any mesh.
            if (!mesh.isReadable && Application.isPlaying)
                throw new NotSupportedException($"its mesh \"{mesh.name}\" has Read/Write off; turn that on, or bake");
            return meshes[(mesh, isConvex)] =
                isConvex ? CollisionMesh.Hull(mesh.vertices) : new CollisionMesh(mesh.vertices, mesh.triangles);
        }

        private Body Read(TerrainData? data)
        {
            if (data == null) throw new NotSupportedException("it has no terrain data");
            int side = data.heightmapResolution;
            return Body.Mesh(Keep(CollisionMesh.Heightfield(
                data.GetHeights(0, 0, side, side), data.heightmapScale, data.GetHoles(0, 0, side - 1, side - 1))));
        }

        private Body? Read(Collider2D collider, Vector2 scale)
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
            // Polygons, edges, tilemaps and composites: take the pieces that Unity's physics has made of them.
            if (collider.TryGetComponent(out TilemapCollider2D tiles)) tiles.ProcessTilemapChanges();
            Physics2D.SyncTransforms();
            var (group, corners) = (new PhysicsShapeGroup2D(), new List<Vector2>());
            var bodies = new Body[collider.GetShapes(group)];
            for (int i = 0; i < bodies.Length; i++)
            {
                group.GetShapeVertices(i, corners);
                bodies[i] = Read(group.GetShape(i),
                    corners.ConvertAll(at => Local(group.localToWorldMatrix.MultiplyPoint3x4(at))));
            }
            if (bodies.Length == 0) return null;
            return bodies.Length == 1 ? bodies[0] : Body.Compound(Keep(new CompoundShape(bodies)));
        }

        private Body Read(PhysicsShape2D shape, List<Vector2> corners)
        {
            switch (shape.shapeType)
            {
                case PhysicsShapeType2D.Circle: return Body2D.Circle(shape.radius, corners[0]);
                case PhysicsShapeType2D.Polygon:
                    return Body2D.Mesh(
                    Keep(CollisionMesh.ConvexPolygon(corners.AsSpan())));
                case PhysicsShapeType2D.Edges: return Body2D.Mesh(Keep(CollisionMesh.Chain(corners.AsSpan())));
                default:
                    Vector2 axis = corners[1] - corners[0];
                    return Body2D.Rectangle(new Vector2(axis.magnitude, 0), radius: shape.radius)
                        .At(corners[0] + axis / 2, Mathf.Atan2(axis.y, axis.x));
            }
        }

        private T Keep<T>(T part) where T : NativeObject
        {
            parts.Add(part);
            return part;
        }

        private void DisposeParts()
        {
            foreach (NativeObject part in parts) part.Dispose();
            parts.Clear();
        }
    }
}
