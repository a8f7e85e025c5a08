#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace Igra.Components
{
    /// <summary>
    /// Turns Unity's colliders, and rendered meshes, into bodies, scaled by Unity's rules and relative to
    /// <see cref="PoseOf"/>.
    /// </summary>
    internal sealed partial class ColliderReader : IDisposable
    {
        private readonly Dictionary<(Mesh, bool), CollisionMesh> meshes = new Dictionary<(Mesh, bool), CollisionMesh>();
        private readonly Dictionary<Mesh, MeshGeometry> staticBatches = new Dictionary<Mesh, MeshGeometry>();
        private readonly List<NativeObject> parts = new List<NativeObject>();

        /// <summary>
        /// A terrain never turns, a 2D collider turns about z alone, and a static batch is in the world's space.
        /// </summary>
        public static (Vector3 Position, Quaternion Rotation) PoseOf(Component collider, Transform place)
        {
            if (IsBatched(collider)) return (Vector3.zero, Quaternion.identity);
            if (Colliders.IsTerrain(collider)) return (place.position, Quaternion.identity);
            if (!Colliders.Is2D(collider)) return (place.position, place.rotation);
            Vector3 right = place.right;
            return ((Vector2)place.position, Quaternion.Euler(0, 0, Mathf.Atan2(right.y, right.x) * Mathf.Rad2Deg));
        }

        /// <summary>When this changes, so has the body. A 2D object that is turned over counts as mirrored.</summary>
        public static Vector3 ScaleOf(Component collider, Transform place)
        {
            Vector3 scale = place.lossyScale;
            if (Colliders.Is2D(collider)) scale.z = place.forward.z < 0 ? -1 : 1;
            return scale;
        }

        /// <summary>Whether a static batch is all that there is to read of it.</summary>
        public static bool IsBatched(Component source) =>
            source is MeshFilter filter && source.TryGetComponent(out Renderer look) && look.isPartOfStaticBatch
            && ColliderNotes.BeforeBatching(filter) is null;

        /// <summary>
        /// The body, or a terrain's trees, which is valid until the next call; or null if there is no shape for now.
        /// One that cannot be read throws a <see cref="NotSupportedException"/> with the reason.
        /// </summary>
        public Body? Read(Component collider, bool trees)
        {
            DisposeParts();
#if IGRA_TERRAIN
            if (collider is TerrainCollider terrain) return trees ? ReadTrees(terrain) : ReadGround(terrain);
#endif
            return Read(collider, collider.transform.lossyScale);
        }

        /// <summary>Forgets a collider's mesh, which may have been edited.</summary>
        public void Forget(Component collider)
        {
            Mesh? mesh = MeshOf(collider);
            if (mesh == null) return;
            if (meshes.Remove((mesh, false), out CollisionMesh? surface)) surface.Dispose();
            if (meshes.Remove((mesh, true), out CollisionMesh? hull)) hull.Dispose();
        }

        public void Dispose()
        {
            DisposeParts();
            foreach (CollisionMesh mesh in meshes.Values) mesh.Dispose();
        }

        public static Mesh? MeshOf(Component collider) => collider switch
        {
#if IGRA_PHYSICS
            MeshCollider solid => solid.sharedMesh,
#endif
            MeshFilter filter => ColliderNotes.BeforeBatching(filter) ?? filter.sharedMesh,
            _ => null,
        };

        private static Vector3 Abs(Vector3 vector) => Vector3.Max(vector, -vector);

        private Body? Read(Component collider, Vector3 scale) => collider switch
        {
#if IGRA_PHYSICS
            BoxCollider box => Body.BoxOfSize(Abs(box.size), box.center).Scaled(scale),
            SphereCollider ball => Body.Sphere(Mathf.Abs(ball.radius), ball.center).Scaled(scale),
            CapsuleCollider it => Body.Capsule(it.radius, it.height, it.center, it.direction).Scaled(scale),
            CharacterController it => Body.Capsule(it.radius, it.height, it.center).Scaled(scale),
            MeshCollider mesh => Body.Mesh(Read(mesh.sharedMesh, mesh.convex), scale),
#endif
#if IGRA_PHYSICS_2D
            Collider2D flat => ReadFlat(flat, Abs(scale)),
#endif
            MeshFilter filter => IsBatched(filter) ? ReadBatched(filter)
                : Body.Mesh(Read(MeshOf(filter), false), scale),
            // A wheel is a ray of Unity's physics, and no solid. Its type is in a module of its own.
            _ when collider.GetType().Name == "WheelCollider" => (Body?)null,
            _ => throw new NotSupportedException($"a {collider.GetType().Name} has no counterpart"),
        };

        private CollisionMesh Read(Mesh? mesh, bool isConvex)
        {
            if (mesh == null) throw new NotSupportedException("it has no mesh");
            if (meshes.TryGetValue((mesh, isConvex), out CollisionMesh? known)) return known;
            MeshGeometry geometry = MeshGeometry.Of(mesh);
            return meshes[(mesh, isConvex)] =
                isConvex ? CollisionMesh.Hull(geometry.vertices)
                : new CollisionMesh(geometry.vertices, geometry.indices);
        }

        private Body ReadBatched(MeshFilter filter)
        {
            (Mesh batch, MeshRenderer look) = (filter.sharedMesh!, filter.GetComponent<MeshRenderer>());
            if (!staticBatches.TryGetValue(batch, out MeshGeometry? all))
                staticBatches[batch] = all = MeshGeometry.Of(batch);
            return Body.Mesh(Keep(all.Part(look.subMeshStartIndex, look.sharedMaterials.Length)));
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
