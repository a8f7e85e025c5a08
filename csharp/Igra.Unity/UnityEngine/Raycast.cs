#nullable enable
using System.Linq;
using Headless;

namespace UnityEngine
{
    public partial struct RaycastHit
    {
        public Collider? collider { get; internal set; }
        public float distance { get; set; }
    }

    // Boxes and spheres, the slow and obvious way, by Unity's documented rules.
    public partial class Physics
    {
        public static void SyncTransforms() { }

        public static bool Raycast(Ray ray, out RaycastHit hitInfo)
        {
            hitInfo = Engine.All<Collider>().Where(found => (DefaultRaycastLayers & 1 << found.gameObject.layer) != 0)
                .Select(found => new RaycastHit { collider = found, distance = Entry(ray, found) })
                .Where(hit => hit.distance >= 0).OrderBy(hit => hit.distance).FirstOrDefault();
            return hitInfo.collider;
        }

        /// <summary>Negative or NaN for a miss, and from inside.</summary>
        private static float Entry(Ray ray, Collider collider)
        {
            Transform place = collider.transform;
            if (collider is SphereCollider ball)
            {
                Vector3 scale = Vector3.Max(place.lossyScale, -place.lossyScale);
                Vector3 offset = place.TransformPoint(ball.center) - ray.origin;
                float radius = ball.radius * Mathf.Max(scale.x, Mathf.Max(scale.y, scale.z));
                float along = Vector3.Dot(offset, ray.direction);
                return along - Mathf.Sqrt(radius * radius - offset.sqrMagnitude + along * along);
            }
            var box = (BoxCollider)collider;
            Vector3 from = place.InverseTransformPoint(ray.origin) - box.center;
            Vector3 way = place.worldToLocalMatrix.MultiplyVector(ray.direction);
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
