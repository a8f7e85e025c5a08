#nullable enable
using UnityEngine;

namespace Igra.Components
{
    /// <summary>Marks the colliders on and below its object as moving, as a Rigidbody does.</summary>
    public interface IMoving
    {
        /// <summary>Whether they move.</summary>
        bool Moves { get; }
    }

    /// <summary>One of Unity's colliders, as a <see cref="ColliderMirror"/> last saw it.</summary>
    public sealed class MirroredCollider
    {
        internal MirroredCollider(Component collider, int index)
        {
            (Collider, Owner, Place) = (collider, collider.gameObject, collider.transform);
            (Index, Moves, Layer) = (index, IsMoving(collider), Owner.layer);
        }

        /// <summary>A Collider or a Collider2D.</summary>
        public Component Collider { get; }

        /// <summary>Its object.</summary>
        public GameObject Owner { get; }

        /// <summary>Its id in the world, or <see cref="IgraLibrary.NoId"/> while it has no shape.</summary>
        public int Id { get; internal set; } = IgraLibrary.NoId;

        /// <summary>Whether it is a trigger.</summary>
        public bool IsTrigger { get; internal set; }

        /// <summary>Its object's layer.</summary>
        public int Layer { get; internal set; }

        internal Transform Place { get; }
        internal int Index { get; }
        internal bool Moves { get; set; }
        internal bool IsSkipped { get; set; }
        internal uint Layers { get; set; }
        internal Vector3 Scale { get; set; }
        internal Vector3 Position { get; set; }
        internal Quaternion Rotation { get; set; }

        internal bool IsTriggerNow => Collider is Collider solid ? solid.isTrigger : ((Collider2D)Collider).isTrigger;

        /// <summary>One that is switched off stays in the world on no layer, so that it keeps its id.</summary>
        internal uint LayersNow =>
            Owner.activeInHierarchy && (Collider is Collider solid ? solid.enabled : ((Collider2D)Collider).enabled)
            ? 1u << Owner.layer : 0;

        /// <summary>Whether a collider is expected to move. A GameObject's Static flag is lost in a player.</summary>
        public static bool IsMoving(Component collider) => collider is CharacterController
            || collider.GetComponentInParent<IMoving>(true)?.Moves == true
            || collider.GetComponentInParent<Rigidbody>(true) != null
            || (collider.GetComponentInParent<Rigidbody2D>(true) is Rigidbody2D body && body != null
                && body.bodyType != RigidbodyType2D.Static);
    }
}
