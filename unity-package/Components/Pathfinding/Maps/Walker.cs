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
        /// A world of what stands still in the map's scene. An empty 3D scene gets a floor at the map's height.
        /// </summary>
        internal CollisionWorld ReadScenery(Component map)
        {
            using var mirror = new ColliderMirror();
            List<Component> colliders = ColliderMirror.CollidersOf(map.gameObject.scene, is2D, layers);
            colliders.RemoveAll(MirroredCollider.IsMoving);
            foreach (Component collider in colliders) mirror.Add(collider, watch: false);
            mirror.ReportSkipped(map);
            var scenery = new CollisionWorld();
            scenery.CopyFrom(mirror.World);
            if (colliders.Count == 0 && !is2D) scenery.Add(Body.HalfSpace(Vector3.up, -map.transform.position.y));
            return scenery;
        }
    }
}
