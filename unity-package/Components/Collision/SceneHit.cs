#nullable enable
using UnityEngine;

namespace Igra.Components
{
    /// <summary>What a query or a projectile met. The members are named as RaycastHit's are.</summary>
    public readonly struct SceneHit
    {
        /// <summary>Where it touched.</summary>
        public readonly Vector3 point;
        /// <summary>The surface's normal there.</summary>
        public readonly Vector3 normal;
        /// <summary>How far the ray or shape went; 0 for a projectile.</summary>
        public readonly float distance;
        /// <summary>The triangle of a mesh, or -1.</summary>
        public readonly int triangleIndex;
        /// <summary>The collider's id in the world.</summary>
        public readonly int id;

        private readonly Component? found;

        internal SceneHit(Component? found, int id, Vector3 point, Vector3 normal, float distance, int triangle) =>
            (this.found, this.id, this.point, this.normal, this.distance, triangleIndex) =
                (found, id, point, normal, distance, triangle);

#if IGRA_PHYSICS
        /// <summary>The collider, in a 3D world.</summary>
        public Collider? collider => found as Collider;
#endif

#if IGRA_PHYSICS_2D
        /// <summary>The collider, in a 2D world.</summary>
        public Collider2D? collider2D => found as Collider2D;
#endif

        /// <summary>The collider's transform.</summary>
        public Transform? transform => found != null ? found.transform : null;
    }
}
