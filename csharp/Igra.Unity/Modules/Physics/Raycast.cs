#nullable enable
using System.Collections.Generic;
using System.Linq;
using Headless;

namespace UnityEngine
{
    public partial struct RaycastHit
    {
        public Collider? collider { get; internal set; }
        public float distance { get; set; }
    }

    public partial class Collider
    {
        /// <summary>
        /// The boxes and spheres that it consists of, each with what places its transform in the world.
        /// </summary>
        internal virtual IEnumerable<(Collider Shape, Matrix4x4 Frame)> Solids => new[] { (this, Matrix4x4.identity) };
    }

    // Boxes and spheres, the slow and obvious way, by Unity's documented rules.
    public partial class Physics
    {
        public static void SyncTransforms() { }

        public static bool Raycast(Ray ray, out RaycastHit hitInfo)
        {
            hitInfo = Engine.All<Collider>().Where(found => found.gameObject.activeInHierarchy)
                .Where(found => (DefaultRaycastLayers & 1 << found.gameObject.layer) != 0)
                .SelectMany(found => found.Solids.Select(solid =>
                    new RaycastHit { collider = found, distance = Entry(ray, solid.Shape, solid.Frame) }))
                .Where(hit => hit.distance >= 0).OrderBy(hit => hit.distance).FirstOrDefault();
            return hitInfo.collider;
        }

        /// <summary>Negative or NaN for a miss, and from inside.</summary>
        private static float Entry(Ray ray, Collider collider, Matrix4x4 frame)
        {
            Transform place = collider.transform;
            Matrix4x4 toWorld = frame * place.localToWorldMatrix;
            if (collider is SphereCollider ball)
            {
                Vector3 scale = frame.MultiplyVector(Vector3.Max(place.lossyScale, -place.lossyScale));
                Vector3 offset = toWorld.MultiplyPoint3x4(ball.center) - ray.origin;
                float radius = ball.radius * Mathf.Max(scale.x, Mathf.Max(scale.y, scale.z));
                float along = Vector3.Dot(offset, ray.direction);
                return along - Mathf.Sqrt(radius * radius - offset.sqrMagnitude + along * along);
            }
            var box = (BoxCollider)collider;
            Vector3 from = toWorld.inverse.MultiplyPoint3x4(ray.origin) - box.center;
            Vector3 way = toWorld.inverse.MultiplyVector(ray.direction);
            (float enter, float leave) = (float.MinValue, float.MaxValue);
            for (int axis = 0; axis < 3; axis++)
            {
                float middle = -from[axis] / way[axis], half = Mathf.Abs(box.size[axis] / 2 / way[axis]);
                (enter, leave) = (Mathf.Max(enter, middle - half), Mathf.Min(leave, middle + half));
            }
            return enter <= leave ? enter : -1;
        }
    }
}
