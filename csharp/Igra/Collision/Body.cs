#nullable enable
using System;
using static Igra.Interop;
using static Igra.Native.NativeMethods;
#if UNITY_5_3_OR_NEWER
using UnityEngine;
#else
using System.Numerics;
#endif

namespace Igra
{
    /// <remarks>
    /// Make one as in <c>Body.Sphere(0.5f).At(position)</c>. A mesh or a compound that a body has been made of
    /// lives until it is disposed, and after that in any world or compound that it was added to.
    /// </remarks>
    public unsafe partial struct Body
    {
        private Body(ShapeKind kind, float radius, Vector3 a, Vector3 b = default, ulong geometry = 0)
        {
            (this.kind, this.radius, this.a, this.b, this.geometry) = (kind, radius, a, b, geometry);
            (c, position, rotation) = (default, default, new Quaternion(0, 0, 0, 1));
        }

        /// <summary>Which shape it is.</summary>
        public readonly ShapeKind Kind => kind;

        /// <summary>The radius of a sphere, a capsule or a box's rounding; a plane's distance.</summary>
        public readonly float Radius => radius;

        /// <summary>
        /// In the shape's own space: a centre, a capsule's or triangle's first point, or a plane's normal.
        /// </summary>
        public readonly Vector3 A => a;

        /// <summary>A capsule's or triangle's second point, a box's half extents, or a mesh's scale.</summary>
        public readonly Vector3 B => b;

        /// <summary>A triangle's third point.</summary>
        public readonly Vector3 C => c;

        /// <summary>Where the shape's origin is.</summary>
        public Vector3 Position { readonly get => position; set => position = value; }

        /// <summary>How it is turned. All zeros mean unturned.</summary>
        public Quaternion Rotation { readonly get => rotation; set => rotation = value; }

        /// <summary>A box round it: the smallest, except for a turned mesh or compound.</summary>
        public readonly Aabb Bounds
        {
            get
            {
                Load();
                (Body body, Aabb bounds) = (this, default);
                Check(igra_bodies_bounds(&body, 1, &bounds));
                return bounds;
            }
        }

        /// <summary>A sphere.</summary>
        public static Body Sphere(float radius, Vector3 center = default) =>
            new Body(ShapeKind.Sphere, radius, center);

        /// <summary>A box, with its edges rounded by adding a radius all round.</summary>
        public static Body Box(Vector3 halfExtents, Vector3 center = default, float radius = 0) =>
            new Body(ShapeKind.Box, radius, center, halfExtents);

        /// <summary>A box by its full size, as Unity's BoxCollider has it.</summary>
        public static Body BoxOfSize(Vector3 size, Vector3 center = default) => Box(size * 0.5f, center);

        /// <summary>All within a radius of a segment.</summary>
        public static Body Capsule(Vector3 a, Vector3 b, float radius) => new Body(ShapeKind.Capsule, radius, a, b);

        /// <summary>
        /// A capsule as Unity's CapsuleCollider has it: the height includes the caps, and the axis is 0, 1 or 2.
        /// </summary>
        public static Body Capsule(float radius, float height, Vector3 center = default, int axis = 1)
        {
            Load();
            Check(igra_body_capsule(&center, axis, radius, height, out Body body));
            return body;
        }

        /// <summary>A surface whose front faces along (b - a) x (c - a).</summary>
        public static Body Triangle(Vector3 a, Vector3 b, Vector3 c) => new Body(ShapeKind.Triangle, 0, a, b) { c = c };

        /// <summary>The solid behind the plane where dot(normal, p) + distance is 0.</summary>
        public static Body HalfSpace(Vector3 normal, float distance = 0) =>
            new Body(ShapeKind.HalfSpace, distance, normal);

        /// <summary>
        /// An instance of a triangle mesh, a heightfield or a hull. The scale may be uneven or negative.
        /// </summary>
        public static Body Mesh(CollisionMesh mesh, Vector3? scale = null) =>
            Mesh(mesh.Lend(), scale);

        internal static Body Mesh(ulong handle, Vector3? scale) =>
            new Body(ShapeKind.Mesh, 0, default, scale ?? new Vector3(1, 1, 1), handle);

        /// <summary>An instance of a compound.</summary>
        public static Body Compound(CompoundShape compound) =>
            new Body(ShapeKind.Compound, 0, default, default, compound.Lend());

        /// <summary>A tight body round at least one point.</summary>
        public static Body Fit(ReadOnlySpan<Vector3> points, FitKind kind)
        {
            Load();
            Body body;
            fixed (Vector3* from = points.Pinnable())
                Check(igra_body_fit(from, sizeof(Vector3), points.Length, (int)kind, out body));
            return body;
        }

        /// <summary>The same body at a position.</summary>
        public readonly Body At(Vector3 position) => At(position, Rotation);

        /// <summary>The same body at a position and a rotation.</summary>
        public readonly Body At(Vector3 position, Quaternion rotation)
        {
            Body body = this;
            (body.Position, body.Rotation) = (position, rotation);
            return body;
        }

        /// <summary>
        /// The shape scaled as Unity scales a collider by its transform's lossyScale: round parts stay round.
        /// </summary>
        public readonly Body Scaled(Vector3 scale)
        {
            Load();
            Body body = this;
            Check(igra_body_scale(&body, &scale, out body));
            return body;
        }

        /// <summary>Throws if a query was invalid because this body's mesh or compound is gone.</summary>
        internal readonly void CheckAlive(Outcome outcome) => CheckAlive(kind, geometry, outcome);

        internal static void CheckAlive(ShapeKind kind, ulong geometry, Outcome outcome)
        {
            if (outcome != Outcome.InvalidItem || (kind != ShapeKind.Mesh && kind != ShapeKind.Compound)) return;
            (Body plain, Aabb bounds) = (new Body(kind, 0, default, default, geometry), default);
            string name = kind == ShapeKind.Mesh ? nameof(CollisionMesh) : nameof(CompoundShape);
            if (igra_bodies_bounds(&plain, 1, &bounds) != Status.Ok)
                throw new ObjectDisposedException(name);
        }
    }

    /// <summary>The shapes of a <see cref="Body"/>.</summary>
    public enum ShapeKind : uint
    {
        /// <summary>A sphere or a circle.</summary>
        Sphere = IGRA_SHAPE_SPHERE,
        /// <summary>A capsule.</summary>
        Capsule = IGRA_SHAPE_CAPSULE,
        /// <summary>A box, a rectangle or a 2D capsule.</summary>
        Box = IGRA_SHAPE_BOX,
        /// <summary>One triangle.</summary>
        Triangle = IGRA_SHAPE_TRIANGLE,
        /// <summary>The solid behind a plane.</summary>
        HalfSpace = IGRA_SHAPE_HALF_SPACE,
        /// <summary>A triangle mesh, a heightfield, a hull, a convex polygon or a chain.</summary>
        Mesh = IGRA_SHAPE_MESH,
        /// <summary>Several shapes as one.</summary>
        Compound = IGRA_SHAPE_COMPOUND,
    }

    /// <summary>What to fit round points or a mesh.</summary>
    public enum FitKind : uint
    {
        /// <summary>The smallest sphere.</summary>
        Sphere = IGRA_FIT_SPHERE,
        /// <summary>The smallest unturned box.</summary>
        Box = IGRA_FIT_BOX,
        /// <summary>A turned box of small surface.</summary>
        OrientedBox = IGRA_FIT_ORIENTED_BOX,
        /// <summary>The capsule of least volume along an axis of that box.</summary>
        Capsule = IGRA_FIT_CAPSULE,
    }
}
