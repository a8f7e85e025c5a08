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
        internal MirroredCollider(Component collider, int index, bool isTrees = false)
        {
            (Collider, Owner, Place) = (collider, collider.gameObject, collider.transform);
            (Index, Moves, Layer) = (index, IsMoving(collider), Owner.layer);
            IsTrees = isTrees;
            if (!isTrees && Colliders.IsTerrain(collider)) Trees = new MirroredCollider(collider, index, true);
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

        /// <summary>A terrain's trees are a second collider in the world.</summary>
        internal MirroredCollider? Trees { get; }
        internal bool IsTrees { get; }
        internal TableRow Row { get; } = new TableRow();

        /// <summary>In the world, when its shape was last read.</summary>
        internal Aabb Bounds { get; set; }

        internal Transform Place { get; }
        internal int Index { get; }
        internal bool Moves { get; set; }
        internal bool IsSkipped { get; set; }
        internal uint Layers { get; set; }
        internal Vector3 Scale { get; set; }
        internal Vector3 Position { get; set; }
        internal Quaternion Rotation { get; set; }

        /// <summary>As it was when it began to be watched, for a rollback to before then.</summary>
        internal Reading Unwatched { get; set; }

        internal Reading State
        {
            get => new Reading
            {
                Body = (Id, Scale, Position, Rotation, Bounds),
                Kind = (Moves, IsSkipped, IsTrigger, Layer, Layers),
            };
            set => ((Id, Scale, Position, Rotation, Bounds), (Moves, IsSkipped, IsTrigger, Layer, Layers)) =
                (value.Body, value.Kind);
        }

        internal bool IsTriggerNow => Colliders.IsTrigger(Collider);

        /// <summary>One that is switched off stays in the world on no layer, so that it keeps its id.</summary>
        internal uint LayersNow => Owner.activeInHierarchy && Colliders.IsEnabled(Collider) ? 1u << Owner.layer : 0;

        /// <summary>Whether a collider is expected to move. A GameObject's Static flag is lost in a player.</summary>
        public static bool IsMoving(Component collider) =>
            collider.GetComponentInParent<IMoving>(true)?.Moves == true || Colliders.HasBody(collider);

        internal struct Reading
        {
            public (int Id, Vector3, Vector3, Quaternion, Aabb) Body;
            public (bool, bool, bool, int, uint) Kind;
        }
    }
}
