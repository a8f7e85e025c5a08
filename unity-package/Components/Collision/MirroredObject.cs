#nullable enable
using System;
using UnityEngine;

namespace Igra.Components
{
    /// <summary>Puts the colliders of a spawned prefab, or of a scene that is loaded later, into the world.</summary>
    [AddComponentMenu("Igra/Mirrored Object"), DisallowMultipleComponent, Manual("unity")]
    public class MirroredObject : MonoBehaviour, IMoving, IRollbackState
    {
        [Tooltip("Empty uses the scene's, which is added if there is none.")]
        public SceneWorld? world;

        [Tooltip("Whether it sets off triggers, as a Rigidbody does. Turn this off for scenery.")]
        public bool moves = true;

        [NonSerialized] private Component[] colliders = null!;
        private ColliderMirror? entered, listedFor;

        bool IMoving.Moves => moves;

        /// <summary>The world that it is in.</summary>
        public SceneWorld World => world != null ? world
            : world = SceneWorld.For(this, Colliders.Under(gameObject, is2D: true).Length > 0);

        void IRollbackState.KeepState(RollbackState state) => KeepState(state);

        internal void Enter(ColliderMirror mirror)
        {
            if (entered == mirror) return;
            entered = mirror;
            if (listedFor != mirror) (listedFor, colliders) = (mirror, World.CollidersUnder(gameObject));
            foreach (Component collider in colliders)
            {
                // The world may have read it before this component was added.
                if (collider != null) mirror.Add(collider, watch: true, mayNowMove: true);
            }
        }

        private protected virtual void KeepState(RollbackState state) => state.Field(ref entered);

        protected virtual void OnEnable() => World.Guests.Add(this);

        protected virtual void OnDisable()
        {
            if (world != null) world.Guests.Remove(this);
        }
    }
}
