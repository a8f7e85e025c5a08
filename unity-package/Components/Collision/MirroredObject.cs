#nullable enable
using UnityEngine;

namespace Igra.Components
{
    /// <summary>Puts the colliders of a spawned prefab, or of a scene that is loaded later, into the world.</summary>
    [AddComponentMenu("Igra/Mirrored Object"), DisallowMultipleComponent, Manual("unity")]
    public class MirroredObject : MonoBehaviour, IMoving
    {
        [Tooltip("Empty uses the scene's, which is added if there is none.")]
        public SceneWorld? world;

        [Tooltip("Whether it sets off triggers, as a Rigidbody does. Turn this off for scenery.")]
        public bool moves = true;

        private ColliderMirror? entered;

        bool IMoving.Moves => moves;

        /// <summary>The world that it is in.</summary>
        public SceneWorld World => world != null ? world
            : world = SceneWorld.For(this, Colliders.Under(gameObject, is2D: true).Length > 0);

        internal void Enter(ColliderMirror mirror)
        {
            if (entered == mirror) return;
            entered = mirror;
            // A collider that the world already has may have been read before this component was added.
            foreach (Component collider in World.CollidersUnder(gameObject))
                mirror.Add(collider, watch: true, mayNowMove: true);
        }

        protected virtual void OnEnable() => World.Guests.Add(this);

        protected virtual void OnDisable()
        {
            if (world != null) world.Guests.Remove(this);
        }
    }
}
