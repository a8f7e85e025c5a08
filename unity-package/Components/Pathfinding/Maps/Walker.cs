#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace Igra.Components
{
    /// <summary>The unit for which a map is made from the scene's colliders.</summary>
    [Serializable]
    public sealed class Walker
    {
        [Tooltip("Walk between 2D colliders in the XY plane, in place of on 3D ones.")]
        public bool is2D;

        [Min(0.01f), Tooltip("How far it keeps from walls.")]
        public float radius = 0.4f;

        [Min(0.01f), Tooltip("The headroom that it needs.")]
        public float height = 2;

        [Range(0, 89), Tooltip("The steepest ground, in degrees.")]
        public float slopeLimit = 45;

        [Min(0), Tooltip("The highest step, up or down.")]
        public float stepOffset = 0.3f;

        [Tooltip("The layers of its ground and walls. Triggers, agents and whatever has a Rigidbody never count.")]
        public LayerMask layers = -1;

        internal GridPlane Plane => is2D ? GridPlane.XY : GridPlane.XZ;

        internal WalkOptions Options
        {
            get
            {
                WalkOptions options = WalkOptions.Default;
                (options.Radius, options.Height, options.OnGround) =
                    (radius, is2D ? 2 * radius : Mathf.Max(height, 2 * radius), !is2D);
                (options.MaxSlope, options.StepHeight) = (slopeLimit * Mathf.Deg2Rad, stepOffset);
                return options;
            }
        }

        /// <summary>
        /// The colliders that stand still in the map's scene, or else its rendered meshes and its terrains.
        /// </summary>
        internal List<Component> Scenery(Component map, bool meshes = false)
        {
            List<Component> found = ColliderMirror.CollidersOf(map.gameObject.scene, is2D, layers);
            if (meshes && !is2D)
            {
                found = found.FindAll(Colliders.IsTerrain);
                found.AddRange(Hierarchy.All<MeshFilter>(map.gameObject.scene).FindAll(filter =>
                    filter.sharedMesh != null && filter.TryGetComponent(out MeshRenderer _)
                    && ColliderMirror.Counts(filter, layers)));
            }
            found.RemoveAll(MirroredCollider.IsMoving);
            return found;
        }

        internal void Survey(Fingerprint print, Component map, bool meshes = false)
        {
            print.Add(is2D ? 1 : 0, radius, height, slopeLimit, stepOffset);
            print.AddPose(map.transform);
            print.Add(Scenery(map, meshes));
        }

        /// <summary>A mirror of the scenery. An empty 3D scene gets a floor at the map's height.</summary>
        internal ColliderMirror Mirror(Component map, List<Component> scenery)
        {
            var mirror = new ColliderMirror();
            foreach (Component source in scenery) mirror.Add(source, watch: false);
            mirror.ReportSkipped(map);
            if (scenery.Count == 0 && !is2D)
                mirror.World.Add(Body.HalfSpace(Vector3.up, -map.transform.position.y), isStatic: true);
            return mirror;
        }

        /// <summary>A world of the colliders, for the caller to own.</summary>
        internal CollisionWorld ReadScenery(Component map)
        {
            using ColliderMirror mirror = Mirror(map, Scenery(map));
            var copy = new CollisionWorld();
            copy.CopyFrom(mirror.World);
            return copy;
        }
    }
}
