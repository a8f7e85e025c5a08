#nullable enable
using static Igra.Interop;
using static Igra.Native.NativeMethods;
#if UNITY_5_3_OR_NEWER
using UnityEngine;
#else
using System.Numerics;
#endif

namespace Igra
{
    public unsafe partial struct Body2D
    {
        private Body2D(int kind, float radius, Vector2 a, Vector2 b = default, ulong geometry = 0) : this() =>
            (this.kind, this.radius, this.a, this.b, this.geometry) = (kind, radius, a, b, geometry);

        /// <summary>Where the shape's origin is.</summary>
        public Vector2 Position { readonly get => position; set => position = value; }

        /// <summary>Anticlockwise, in radians.</summary>
        public float Angle { readonly get => angle; set => angle = value; }

        /// <summary>The form that colliders and queries take.</summary>
        public static implicit operator Body(Body2D flat)
        {
            Load();
            Body body;
            Check(igra_bodies_from_2d(&flat, 1, &body));
            return body;
        }

        /// <summary>A disc.</summary>
        public static Body2D Circle(float radius, Vector2 center = default) =>
            new Body2D(IGRA_SHAPE_SPHERE, radius, center);

        /// <summary>A rectangle by its full size, with its corners rounded by adding a radius all round.</summary>
        public static Body2D Rectangle(Vector2 size, Vector2 center = default, float radius = 0) =>
            new Body2D(IGRA_SHAPE_BOX, radius, center, size * 0.5f);

        /// <summary>The capsule that fills a rectangle, along its longer side.</summary>
        public static Body2D Capsule(Vector2 size, Vector2 center = default) =>
            new Body2D(IGRA_SHAPE_CAPSULE, 0, center, size * 0.5f);

        /// <summary>The solid behind the line where dot(normal, p) + distance is 0.</summary>
        public static Body2D HalfPlane(Vector2 normal, float distance = 0) =>
            new Body2D(IGRA_SHAPE_HALF_SPACE, distance, normal);

        /// <summary>An instance of a convex polygon or a chain.</summary>
        public static Body2D Mesh(CollisionMesh mesh, Vector2? scale = null) =>
            new Body2D(IGRA_SHAPE_MESH, 0, default, scale ?? new Vector2(1, 1), mesh.Lend());

        /// <summary>An instance of a concave polygon, or of a compound of 2D bodies.</summary>
        public static Body2D Compound(CompoundShape compound) =>
            new Body2D(IGRA_SHAPE_COMPOUND, 0, default, default, compound.Lend());

        /// <summary>The same body at a position, turned anticlockwise by some radians.</summary>
        public readonly Body2D At(Vector2 position, float angle = 0)
        {
            Body2D body = this;
            (body.Position, body.Angle) = (position, angle);
            return body;
        }

        internal readonly void CheckAlive(Outcome outcome) => Body.CheckAlive((ShapeKind)kind, geometry, outcome);
    }
}
