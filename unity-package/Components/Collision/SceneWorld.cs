#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Events;
#if IGRA_TILEMAP
using UnityEngine.Tilemaps;
#endif

namespace Igra.Components
{
    /// <summary>
    /// A collision world that mirrors its scene's colliders. Each step follows them, moves the characters, flies the
    /// projectiles and raises trigger events. A component that needs a world adds one if the scene has none.
    /// </summary>
    [AddComponentMenu("Igra/Scene World"), DisallowMultipleComponent, DefaultExecutionOrder(500), Manual("unity")]
    public sealed partial class SceneWorld : SteppedBehaviour, ICollisionWorldSource, IBakeSource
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
        private TransformBatch? poses;
        private int lastLauncher;

        /// <summary>A trigger, and an object that has begun to touch it. One of the two must be a moving one.</summary>
        public event Action<GameObject, GameObject>? TriggerEntered;

        /// <summary>A trigger, and an object that no longer touches it. Either may have been destroyed.</summary>
        public event Action<GameObject, GameObject>? TriggerExited;

        /// <summary>The native world, to query or change, once the jobs that read it have ended.</summary>
        public CollisionWorld World => Mirror.World;

        /// <summary>
        /// The native world for a job of your own, whose handle goes to AddJob. This waits for nothing.
        /// </summary>
        public CollisionWorldView View => Reading.World.View;

        /// <summary>Each collider that could not be read, by its path and with the reason.</summary>
        public IReadOnlyList<string> Skipped => Reading.Skipped;

        /// <summary>For changes.</summary>
        internal ColliderMirror Mirror
        {
            get
            {
                CompleteJobs();
                return Reading;
            }
        }

        /// <summary>For queries, which may run beside jobs.</summary>
        internal ColliderMirror Reading => Prepared(ref mirror);
        internal TransformBatch Poses => Prepared(ref poses);
        internal Flights Flights => Prepared(ref flights);

        BakedPart IBakeSource.Part => baked;
        bool IBakeSource.BakesWithBuild => true;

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
            if (fixedStep) TransformBatch.SettleAll();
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
        public int IdOf(Component collider) => Reading.Find(collider)?.Id ?? IgraLibrary.NoId;

        /// <summary>The Collider or Collider2D with an id, or null.</summary>
        public Component? ColliderOf(int id) => Reading.Find(id)?.Collider;

        void IBakeSource.Survey(Fingerprint print) =>
            print.Add(ColliderMirror.CollidersOf(gameObject.scene, is2D, layers));

        void IBakeable.Use(BakedPart part) => baked = part;

        void IBakeable.Bake(BakedScene file, BakedPart part)
        {
            using var fresh = new ColliderMirror();
            List<Component> colliders = Fill(fresh);
            file.Add(part.name, fresh.World, colliders.ConvertAll(Hierarchy.PathOf));
            part.colliders = colliders.ToArray();
        }

        internal Vector3 Flat(Vector3 vector) => is2D ? new Vector3(vector.x, vector.y, 0) : vector;

        internal Component[] CollidersUnder(GameObject root) =>
            Array.FindAll(Colliders.Under(root, is2D), collider => ColliderMirror.Counts(collider, layers));

        internal int NumberLauncher() => ++lastLauncher;

        internal void Leave(CharacterMover mover)
        {
            Movers.Remove(mover);
            poses?.Leave(mover.Row, mover.transform);
        }

        protected override void Create()
        {
            BakedScene? file = baked.Open();
            mirror = Own(file == null ? new ColliderMirror()
                : new ColliderMirror(file.LoadWorld(baked.name), baked.colliders));
            (flights, poses) = (new Flights(this), Own(new TransformBatch()));
            // A stale bake still gives the ids.
            Fill(mirror, rereads: baked.ReportIfStale(this));
#if IGRA_TILEMAP
            Tilemap.tilemapTileChanged += NoteTileChange;
#endif
        }

        protected override void Release()
        {
#if IGRA_TILEMAP
            Tilemap.tilemapTileChanged -= NoteTileChange;
#endif
        }

        protected override byte[] Snapshot() => Flights.Save();

        protected override void Restore(byte[] snapshot) => Flights.Load(snapshot);

        protected override void OnDestroy()
        {
            Orphans.Keep(Guests);
            Orphans.Keep(Launchers);
            base.OnDestroy();
        }

        protected override void Advance(float seconds)
        {
            SyncTransforms();
            MoveCharacters(seconds);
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
            if (fixedStep) Poses.Sync(Blend);
            Flights.Show(Blend);
            for (int i = 0; i < Launchers.Count; i++) Launchers[i]?.Draw();
        }

        private void MoveCharacters(float seconds)
        {
            Movers.Compact();
            for (int i = 0; i < Movers.Count && fixedStep; i++)
            {
                if (!Movers[i]!.Row.IsListed) Poses.Add(Movers[i]!.Row, Movers[i]!.transform);
            }
            Poses.Sync();
            for (int i = 0; i < Movers.Count && seconds > 0; i++) Movers[i]?.Advance(seconds);
            Poses.RecordStep();
        }

        private List<Component> Fill(ColliderMirror target, bool rereads = false)
        {
            List<Component> colliders = ColliderMirror.CollidersOf(gameObject.scene, is2D, layers);
            foreach (Component collider in colliders)
            {
                bool isBaked = target.Find(collider) != null;
                MirroredCollider entry = target.Add(collider, watchEverything, mayNowMove: rereads);
                if (isBaked && rereads) target.Reread(entry);
            }
            target.ReportSkipped(this);
            for (int a = 0; a < 32; a++)
            {
                for (int b = a; b < 32; b++) target.World.SetLayersTouch(a, b, Colliders.LayersTouch(a, b, is2D));
            }
            return colliders;
        }

#if IGRA_TILEMAP
        private void NoteTileChange(Tilemap tiles, Tilemap.SyncTile[] changes)
        {
            if (!tiles.TryGetComponent(out TilemapCollider2D own)) return;
            Collider2D collider = ColliderMirror.MergedInto(own);
            if (mirror!.Find(collider) != null && !reshaped.Contains(collider)) reshaped.Add(collider);
        }
#endif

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
