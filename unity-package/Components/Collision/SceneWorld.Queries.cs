#nullable enable
using System.Collections.Generic;
using Unity.Collections;
using Unity.Jobs;
using Unity.Profiling;
using UnityEngine;

namespace Igra.Components
{
#if !IGRA_PHYSICS
    /// <summary>
    /// Whether a query hits triggers. Unity's own is in the Physics module, which this project lacks.
    /// </summary>
    public enum QueryTriggerInteraction { UseGlobal, Ignore, Collide }

#endif
    // Queries with the arguments and the rules of Unity's Physics. In a 2D world, z is ignored.
    public sealed partial class SceneWorld
    {
        // All but Ignore Raycast, as Physics.DefaultRaycastLayers.
        private const int DefaultLayers = ~(1 << 2);
        private const QueryTriggerInteraction Global = QueryTriggerInteraction.UseGlobal;
        private static readonly ProfilerMarker QueryMarker = new ProfilerMarker("Igra.SceneWorld.Query");

        private readonly List<Hit> hits = new List<Hit>();
        private readonly List<int> touched = new List<int>();

        /// <summary>The first collider along a ray. As in Unity, a 3D ray passes out of what it starts in.</summary>
        public bool Raycast(Vector3 origin, Vector3 direction, out SceneHit hit, float maxDistance = Mathf.Infinity,
            int layerMask = DefaultLayers, QueryTriggerInteraction triggers = Global)
        {
            using (QueryMarker.Auto())
            {
                return Describe(Reading.World.Raycast(Flat(origin), Flat(direction), maxDistance, (uint)layerMask,
                    options: Rules(triggers)), out hit);
            }
        }

        /// <summary>The first collider along a ray.</summary>
        public bool Raycast(Ray ray, out SceneHit hit, float maxDistance = Mathf.Infinity,
            int layerMask = DefaultLayers,
            QueryTriggerInteraction triggers = Global) =>
            Raycast(ray.origin, ray.direction, out hit, maxDistance, layerMask, triggers);

        /// <summary>Whether a ray meets anything.</summary>
        public bool Raycast(Vector3 origin, Vector3 direction, float maxDistance = Mathf.Infinity,
            int layerMask = DefaultLayers, QueryTriggerInteraction triggers = Global) =>
            Raycast(origin, direction, out _, maxDistance, layerMask, triggers);

        /// <summary>The first collider between two points.</summary>
        public bool Linecast(Vector3 start, Vector3 end, out SceneHit hit, int layerMask = DefaultLayers,
            QueryTriggerInteraction triggers = Global) =>
            Raycast(start, end - start, out hit, Flat(end - start).magnitude, layerMask, triggers);

        /// <summary>Writes the nearest hits along a ray, in order, and returns how many it wrote.</summary>
        public int RaycastNonAlloc(Ray ray, SceneHit[] results, float maxDistance = Mathf.Infinity,
            int layerMask = DefaultLayers, QueryTriggerInteraction triggers = Global)
        {
            var query = new RayQuery(Flat(ray.origin), Flat(ray.direction), maxDistance, (uint)layerMask);
            using (QueryMarker.Auto()) Reading.World.RaycastAll(query, hits, options: Rules(triggers));
            int count = Mathf.Min(hits.Count, results.Length);
            for (int i = 0; i < count; i++) Describe(hits[i], out results[i]);
            return count;
        }

        /// <summary>The first collider in the way of a sphere, or in 2D a circle.</summary>
        public bool SphereCast(Vector3 origin, float radius, Vector3 direction, out SceneHit hit,
            float maxDistance = Mathf.Infinity, int layerMask = DefaultLayers,
                QueryTriggerInteraction triggers = Global) =>
            Cast(Ball(origin, radius), direction, out hit, maxDistance, layerMask, triggers);

        /// <summary>The first collider in the way of a box.</summary>
        public bool BoxCast(Vector3 center, Vector3 halfExtents, Vector3 direction, out SceneHit hit,
            Quaternion orientation,
            float maxDistance = Mathf.Infinity, int layerMask = DefaultLayers,
                QueryTriggerInteraction triggers = Global) =>
            Cast(Box(center, halfExtents, orientation), direction, out hit, maxDistance, layerMask, triggers);

        /// <summary>The first collider in the way of a capsule.</summary>
        public bool CapsuleCast(Vector3 point1, Vector3 point2, float radius, Vector3 direction, out SceneHit hit,
            float maxDistance = Mathf.Infinity, int layerMask = DefaultLayers,
                QueryTriggerInteraction triggers = Global) =>
            Cast(Body.Capsule(Flat(point1), Flat(point2), radius), direction, out hit, maxDistance, layerMask,
                triggers);

        /// <summary>The first collider in the way of any body.</summary>
        public bool Cast(Body body, Vector3 direction, out SceneHit hit, float maxDistance = Mathf.Infinity,
            int layerMask = DefaultLayers, QueryTriggerInteraction triggers = Global)
        {
            using (QueryMarker.Auto())
                return Describe(Reading.World.Cast(body, Flat(direction), maxDistance, (uint)layerMask,
                    options: Rules(triggers)), out hit);
        }

        /// <summary>Whether a sphere touches anything.</summary>
        public bool CheckSphere(Vector3 position, float radius, int layerMask = DefaultLayers,
            QueryTriggerInteraction triggers = Global) => Overlap(Ball(position, radius), layerMask, triggers) > 0;

        /// <summary>Whether a box touches anything.</summary>
        public bool CheckBox(Vector3 center, Vector3 halfExtents, Quaternion orientation, int layerMask = DefaultLayers,
            QueryTriggerInteraction triggers = Global) =>
                Overlap(Box(center, halfExtents, orientation), layerMask, triggers) > 0;

        /// <summary>Writes the Colliders or Collider2Ds that a sphere touches, and returns how many it wrote.</summary>
        public int OverlapSphereNonAlloc<T>(Vector3 position, float radius, T[] results, int layerMask = -1,
            QueryTriggerInteraction triggers = Global) where T : Component
        {
            int count = 0;
            Overlap(Ball(position, radius), layerMask, triggers);
            foreach (int id in touched)
            {
                if (count < results.Length && ColliderOf(id) is T collider && collider != null)
                    results[count++] = collider;
            }
            return count;
        }

        /// <summary>Casts rays in a job, by Unity's rules. The world's next change waits for it.</summary>
        public JobHandle ScheduleRaycasts(NativeArray<RayQuery> rays, NativeArray<Hit> results,
            JobHandle dependsOn = default, QueryTriggerInteraction triggers = Global) =>
            AddJob(View.ScheduleRaycasts(rays, results, Rules(triggers), dependsOn));

        /// <summary>Sweeps bodies in a job, by Unity's rules. The world's next change waits for it.</summary>
        public JobHandle ScheduleCasts(NativeArray<ShapeQuery> queries, NativeArray<Hit> results,
            JobHandle dependsOn = default, QueryTriggerInteraction triggers = Global) =>
            AddJob(View.ScheduleCasts(queries, results, Rules(triggers), dependsOn));

        /// <summary>
        /// Finds in a job the colliders that each body touches, and writes in needed[0] the length that ids should
        /// have.
        /// </summary>
        public JobHandle ScheduleOverlaps(NativeArray<ShapeQuery> queries, NativeArray<Slots> slots,
            NativeArray<int> ids, NativeArray<int> needed, JobHandle dependsOn = default,
            QueryTriggerInteraction triggers = Global) =>
            AddJob(View.ScheduleOverlaps(queries, slots, ids, needed, OverlapRules(triggers), dependsOn));

        /// <summary>Gives a job's hit its collider. False for a miss.</summary>
        public bool Describe(in Hit found, out SceneHit hit)
        {
            hit = found.Found ? new SceneHit(ColliderOf(found.Id), found.Id, Flat(found.Point), found.Normal,
                found.Distance, found.Triangle) : default;
            return found.Found;
        }

        private int Overlap(Body body, int layerMask, QueryTriggerInteraction triggers)
        {
            using (QueryMarker.Auto())
                Reading.World.Overlap(body, touched, (uint)layerMask, options: OverlapRules(triggers));
            return touched.Count;
        }

        private Body Ball(Vector3 center, float radius) =>
            is2D ? Body2D.Circle(radius).At(center) : Body.Sphere(radius).At(center);

        private Body Box(Vector3 center, Vector3 halfExtents, Quaternion orientation) =>
            (is2D ? Body2D.Rectangle(2 * halfExtents) : Body.Box(halfExtents)).At(Flat(center), orientation);

        private CastOptions OverlapRules(QueryTriggerInteraction triggers) =>
            new CastOptions { IncludeSensors = Rules(triggers).IncludeSensors };

        private CastOptions Rules(QueryTriggerInteraction triggers)
        {
            CastOptions rules = Colliders.QueryRules(is2D);
            if (triggers != Global) rules.IncludeSensors = triggers == QueryTriggerInteraction.Collide;
            return rules;
        }
    }
}
