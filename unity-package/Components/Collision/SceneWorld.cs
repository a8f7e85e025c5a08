#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Events;
using UnityEngine.Tilemaps;

namespace Igra.Components
{
    /// <summary>
    /// A collision world that mirrors its scene's colliders. Each step follows them, moves the characters, flies the
    /// projectiles and raises trigger events. A component that needs a world adds one if the scene has none.
    /// </summary>
    [AddComponentMenu("Igra/Scene World"), DisallowMultipleComponent, DefaultExecutionOrder(500)]
    public sealed partial class SceneWorld : SteppedBehaviour, ICollisionWorldSource, IBakeable
    {
        [Tooltip("Mirror the 2D colliders, in place of the 3D ones.")]
        public bool is2D;

        [Tooltip("The layers to mirror.")]
        public LayerMask layers = -1;

        [Tooltip("Also follow colliders that have no Rigidbody. Turn this off in a large level, and give those that " +
            "move or vanish a Mirrored Object.")]
        public bool watchEverything = true;

        [Tooltip("For characters and projectiles, in units a second squared.")]
        public Vector3 gravity = new Vector3(0, -9.81f, 0);

        [SerializeField, Tooltip("The baked colliders, if there are any.")]
        private BakedPart baked = new BakedPart();

        [Tooltip("A trigger, and an object that has begun to touch it.")]
        public UnityEvent<GameObject, GameObject> onTriggerEntered = new UnityEvent<GameObject, GameObject>();

        [Tooltip("A trigger, and an object that no longer touches it. Either may have been destroyed.")]
        public UnityEvent<GameObject, GameObject> onTriggerExited = new UnityEvent<GameObject, GameObject>();

        internal readonly Roster<MirroredObject> Guests = new Roster<MirroredObject>();
        internal readonly Roster<CharacterMover> Movers = new Roster<CharacterMover>();
        internal readonly Roster<ProjectileLauncher> Launchers = new Roster<ProjectileLauncher>();
        private readonly List<Component> reshaped = new List<Component>();
        private readonly List<Pair> contacts = new List<Pair>();
        private ColliderMirror? mirror;
        private Flights? flights;

        /// <summary>A trigger, and an object that has begun to touch it. One of the two must be a moving one.</summary>
        public event Action<GameObject, GameObject>? TriggerEntered;

        /// <summary>A trigger, and an object that no longer touches it. Either may have been destroyed.</summary>
        public event Action<GameObject, GameObject>? TriggerExited;

        /// <summary>The native world, for batches, snapshots and jobs.</summary>
        public CollisionWorld World => Mirror.World;

        /// <summary>Each collider that could not be read, by its path and with the reason.</summary>
        public IReadOnlyList<string> Skipped => Mirror.Skipped;

        internal ColliderMirror Mirror => Prepared(ref mirror);
        internal Flights Flights => Prepared(ref flights);

        /// <summary>The 3D or 2D world that serves a component.</summary>
        public static SceneWorld For(Component asker, bool is2D = false) =>
            Hierarchy.FindOrAdd<SceneWorld>(asker, world => world.is2D == is2D, world => world.is2D = is2D);

        /// <summary>Mirrors the colliders on and below an object that was made after the world.</summary>
        public void Add(GameObject root)
        {
            foreach (Component collider in CollidersUnder(root)) Mirror.Add(collider, watch: true);
            Mirror.ReportSkipped(this);
        }

        /// <summary>
        /// Reads the colliders on and below an object again, after a change of size, mesh or Rigidbody.
        /// </summary>
        public void Refresh(GameObject root)
        {
            foreach (Component collider in CollidersUnder(root)) Mirror.Refresh(collider);
            Mirror.ReportSkipped(this);
        }

        /// <summary>Follows the scene now. Otherwise queries see it as it was at the last step.</summary>
        public void SyncTransforms()
        {
            Guests.Compact();
            for (int i = 0; i < Guests.Count; i++) Guests[i]?.Enter(Mirror);
            Mirror.Sync();
            foreach (Component collider in reshaped)
            {
                if (collider != null) Mirror.Refresh(collider);
            }
            reshaped.Clear();
            Mirror.ReportSkipped(this);
        }

        /// <summary>A collider's id in <see cref="World"/>, or <see cref="IgraLibrary.NoId"/>.</summary>
        public int IdOf(Component collider) => Mirror.Find(collider)?.Id ?? IgraLibrary.NoId;

        /// <summary>The Collider or Collider2D with an id, or null.</summary>
        public Component? ColliderOf(int id) => Mirror.Find(id)?.Collider;

        void IBakeable.Use(BakedPart part) => baked = part;

        void IBakeable.Bake(BakedScene file, BakedPart part)
        {
            using var fresh = new ColliderMirror();
            List<Component> colliders = Fill(fresh);
            file.Add(part.name, fresh.World, colliders.ConvertAll(Hierarchy.PathOf));
            part.colliders = colliders.ToArray();
        }

        internal Vector3 Flat(Vector3 vector) => is2D ? new Vector3(vector.x, vector.y, 0) : vector;

        internal Component[] CollidersUnder(GameObject root) => Array.FindAll(
            is2D ? root.GetComponentsInChildren<Collider2D>(true)
                : (Component[])root.GetComponentsInChildren<Collider>(true),
            collider => (layers & 1 << collider.gameObject.layer) != 0);

        protected override void Create()
        {
            BakedScene? file = baked.Open();
            mirror = Own(file == null ? new ColliderMirror()
                : new ColliderMirror(file.LoadWorld(baked.name), baked.colliders));
            flights = new Flights(this);
            Fill(mirror);
            Tilemap.tilemapTileChanged += NoteTileChange;
        }

        protected override void Release() => Tilemap.tilemapTileChanged -= NoteTileChange;

        protected override void OnDestroy()
        {
            Orphans.Keep(Guests);
            Orphans.Keep(Launchers);
            base.OnDestroy();
        }

        protected override void Advance(float seconds)
        {
            SyncTransforms();
            Movers.Compact();
            for (int i = 0; i < Movers.Count && seconds > 0; i++) Movers[i]?.Advance(seconds);
            Launchers.Compact();
            for (int i = 0; i < Launchers.Count; i++) Launchers[i]?.Advance(seconds);
            Flights.Advance(seconds);
            World.UpdateContacts();
            RaiseTriggers(ContactPhase.Exit);
            RaiseTriggers(ContactPhase.Enter);
            Mirror.ForgetRemoved();
        }

        protected override void Draw()
        {
            for (int i = 0; i < Launchers.Count; i++) Launchers[i]?.Draw();
        }

        private List<Component> Fill(ColliderMirror target)
        {
            List<Component> colliders = ColliderMirror.CollidersOf(gameObject.scene, is2D, layers);
            foreach (Component collider in colliders) target.Add(collider, watchEverything);
            target.ReportSkipped(this);
            for (int a = 0; a < 32; a++)
            {
                for (int b = a; b < 32; b++)
                    target.World.SetLayersTouch(a, b,
                        !(is2D ? Physics2D.GetIgnoreLayerCollision(a, b) : Physics.GetIgnoreLayerCollision(a, b)));
            }
            return colliders;
        }

        private void NoteTileChange(Tilemap tiles, Tilemap.SyncTile[] changes)
        {
            if (!tiles.TryGetComponent(out TilemapCollider2D own)) return;
            Collider2D collider = ColliderMirror.MergedInto(own);
            if (mirror!.Find(collider) != null && !reshaped.Contains(collider)) reshaped.Add(collider);
        }

        private void RaiseTriggers(ContactPhase phase)
        {
            World.GetContacts(phase, contacts);
            ColliderMirror stepped = Mirror;
            foreach ((int idA, int idB) in contacts)
            {
                // A handler may have rebuilt the world, with other ids.
                if (stepped != mirror) return;
                if (!(Mirror.Find(idA) is MirroredCollider a) || !(Mirror.Find(idB) is MirroredCollider b)) continue;
                if (a.IsTrigger) Raise(phase == ContactPhase.Enter, a.Owner, b);
                if (b.IsTrigger) Raise(phase == ContactPhase.Enter, b.Owner, a);
            }
        }

        private void Raise(bool entered, GameObject trigger, MirroredCollider other)
        {
            (entered ? TriggerEntered : TriggerExited)?.Invoke(trigger, other.Owner);
            (entered ? onTriggerEntered : onTriggerExited).Invoke(trigger, other.Owner);
            if (trigger != null && trigger.TryGetComponent(out WorldTrigger listener)) listener.Raise(entered, other);
        }

        private void OnDrawGizmosSelected()
        {
            if (!IsReady) return;
            var ids = new List<int>();
            World.GetIds(ids);
            foreach (WorldCollider collider in ids.ConvertAll(World.Get))
            {
                // The world does not give back a mesh's extent, and Unity draws its own outline of those.
                if (collider.Layers == 0 || collider.Body.Kind >= ShapeKind.HalfSpace) continue;
                Aabb box = collider.Body.Bounds;
                Gizmos.color = collider.IsSensor ? Color.yellow : collider.IsStatic ? Color.cyan : Color.green;
                Gizmos.DrawWireCube(Flat(box.Min + box.Max) / 2, Flat(box.Max - box.Min));
            }
        }
    }
}
