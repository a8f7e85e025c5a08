#nullable enable
using System;
using UnityEngine;
using UnityEngine.Events;

namespace Igra.Components
{
    /// <summary>Raises events for the trigger colliders on its object. It needs no Rigidbody.</summary>
    [AddComponentMenu("Igra/World Trigger"), Manual("unity")]
    public sealed class WorldTrigger : MirroredObject
    {
        [Tooltip("The layers that set it off.")]
        public LayerMask noticed = -1;

        [Tooltip("An object has begun to touch it.")]
        public UnityEvent<GameObject> onEntered = new UnityEvent<GameObject>();

        [Tooltip("An object no longer touches it, or has been destroyed.")]
        public UnityEvent<GameObject> onExited = new UnityEvent<GameObject>();

        /// <summary>A trigger that does not move ignores the floor and walls that it touches.</summary>
        public WorldTrigger() => moves = false;

        /// <summary>An object has begun to touch it.</summary>
        public event Action<GameObject>? Entered;

        /// <summary>An object no longer touches it, or has been destroyed.</summary>
        public event Action<GameObject>? Exited;

        internal void Raise(bool entered, MirroredCollider other)
        {
            if (!enabled || (noticed & 1 << other.Layer) == 0) return;
            (entered ? Entered : Exited)?.Invoke(other.Owner);
            (entered ? onEntered : onExited).Invoke(other.Owner);
        }
    }
}
