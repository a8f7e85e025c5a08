#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.SceneManagement;

namespace Igra.Components
{
    /// <summary>
    /// Keeps a collision world the same as some of Unity's colliders. A collider's user value counts up from 0 in the
    /// order of adding.
    /// </summary>
    public sealed partial class ColliderMirror : IDisposable
    {
        private readonly ColliderReader reader = new ColliderReader();
        private readonly Dictionary<Component, MirroredCollider> byCollider =
            new Dictionary<Component, MirroredCollider>();
        private readonly Dictionary<int, MirroredCollider> byId = new Dictionary<int, MirroredCollider>();
        private readonly Roster<MirroredCollider> watched = new Roster<MirroredCollider>();
        private readonly List<int> removed = new List<int>(), moved = new List<int>();
        private readonly List<Vector3> positions = new List<Vector3>();
        private readonly List<Quaternion> rotations = new List<Quaternion>();
        private readonly List<string> skipped = new List<string>();
        private TransformWatch? transforms;
        private int added, reported;

        /// <summary>A mirror of nothing yet.</summary>
        public ColliderMirror() => World = new CollisionWorld();

        /// <summary>
        /// Takes over a baked world, whose user values index the colliders. Those that are gone leave it.
        /// </summary>
        public ColliderMirror(CollisionWorld baked, IReadOnlyList<Component?> colliders)
        {
            (World, added) = (baked, colliders.Count);
            var ids = new List<int>();
            World.GetIds(ids);
            foreach (int id in ids)
            {
                WorldCollider saved = World.Get(id);
                Component? collider = saved.User < (ulong)added ? colliders[(int)saved.User] : null;
                if (collider == null)
                {
                    World.Remove(id);
                    continue;
                }
                MirroredCollider entry = Find(collider)
                    ?? (byCollider[collider] = new MirroredCollider(collider, (int)saved.User));
                if (entry.Trees != null && saved.Body.Kind == ShapeKind.Compound) entry = entry.Trees;
                byId[entry.Id = id] = entry;
                (entry.Moves, entry.Layers, entry.IsTrigger) = (!saved.IsStatic, saved.Layers, saved.IsSensor);
                entry.Scale = ColliderReader.ScaleOf(collider, collider.transform);
                (entry.Position, entry.Rotation) = (saved.Body.Position, saved.Body.Rotation);
            }
        }

        /// <summary>The world.</summary>
        public CollisionWorld World { get; }

        /// <summary>Each collider that could not be read, by its path and with the reason.</summary>
        public IReadOnlyList<string> Skipped => skipped;

        /// <summary>A scene's 3D or 2D colliders on some layers.</summary>
        public static List<Component> CollidersOf(Scene scene, bool is2D, int layers) =>
            Colliders.In(scene, is2D).FindAll(collider => Counts(collider, layers));

        internal static bool Counts(Component source, int layers) =>
            (layers & 1 << source.gameObject.layer) != 0 && !Baking.LeavesOut(source);

#if IGRA_PHYSICS_2D
        /// <summary>The composite that has taken over a collider's shape, or else the collider.</summary>
        public static Collider2D MergedInto(Collider2D collider)
        {
#if UNITY_2023_1_OR_NEWER
            bool offersItself = collider.compositeOperation != Collider2D.CompositeOperation.None;
#else
            bool offersItself = collider.usedByComposite;
#endif
            // Unity names the composite that a collider could use, whether it does or not.
            return offersItself && collider.composite != null ? collider.composite : collider;
        }
#endif

        /// <summary>
        /// The collider with an id, or null. One that is gone stays until <see cref="ForgetRemoved"/>.
        /// </summary>
        public MirroredCollider? Find(int id) => byId.TryGetValue(id, out MirroredCollider? found) ? found : null;

        /// <summary>The mirror of a collider, or null.</summary>
        public MirroredCollider? Find(Component collider) =>
            byCollider.TryGetValue(collider, out var found) ? found : null;

        /// <summary>
        /// Adds a collider, or brings it up to date. <see cref="Sync"/> follows it if it moves or is watched.
        /// </summary>
        public MirroredCollider Add(Component collider, bool watch, bool mayNowMove = false)
        {
            MirroredCollider entry = Find(collider) ?? (byCollider[collider] = new MirroredCollider(collider, added++));
            for (MirroredCollider? part = entry; part != null; part = part.Trees)
            {
                if (!watched.Contains(entry)) part.Unwatched = part.State;
                if (mayNowMove && part.Moves != MirroredCollider.IsMoving(collider))
                {
                    // A collider cannot change between static and moving, so it is added anew.
                    Remove(part);
                    (part.Moves, part.Layers) = (!part.Moves, 0);
                }
                if (part.Id == IgraLibrary.NoId && !part.IsSkipped) Read(part);
                Follow(part, hasMoved: true);
            }
            if (watch || entry.Moves || entry.Id == IgraLibrary.NoId) watched.Add(entry);
            Flush();
            return entry;
        }

        /// <summary>Reads a collider's shape again.</summary>
        public void Refresh(Component collider)
        {
            reader.Forget(collider);
            Reread(Add(collider, watch: true, mayNowMove: true));
        }

        internal void Remove(Component collider)
        {
            if (Find(collider) is MirroredCollider entry) Forget(entry);
        }

        internal bool TryReshape(MirroredCollider character, CharacterOptions options) =>
            reader.Read(character.Collider, trees: false) is Body body
            && World.TryReshapeCharacter(character.Id, body.At(character.Position, character.Rotation), options);

        internal void Reread(MirroredCollider entry)
        {
            Read(entry);
            if (entry.Trees != null) Read(entry.Trees);
        }

        /// <summary>
        /// Notes that the world and the transform have both moved a collider, so it needs no following.
        /// </summary>
        public void NoteMoved(Component collider)
        {
            if (Find(collider) is MirroredCollider entry)
                entry.Position = ColliderReader.PoseOf(collider, entry.Place).Position;
        }

        /// <summary>Follows moves, scales, layers, switching off and destruction.</summary>
        public void Sync()
        {
            transforms ??= new TransformWatch();
            transforms.Read();
            for (int i = 0; i < watched.Count; i++)
            {
                if (!(watched[i] is MirroredCollider entry)) continue;
                if (entry.Collider == null)
                {
                    Forget(entry);
                    continue;
                }
                if (!entry.Row.IsListed) transforms.Add(entry.Row, entry.Place);
                ref bool hasMoved = ref transforms[entry.Row].HasChanged;
                for (MirroredCollider? part = entry; part != null; part = part.Trees) Follow(part, hasMoved);
                hasMoved = false;
            }
            watched.Compact();
            Flush();
        }

        /// <summary>Lets go of removed colliders, once their last contacts have been reported.</summary>
        public void ForgetRemoved()
        {
            foreach (int id in removed) byId.Remove(id);
            removed.Clear();
        }

        /// <summary>Logs one warning that names the colliders skipped since the last call, if there are any.</summary>
        public void ReportSkipped(Component context)
        {
            if (reported == skipped.Count) return;
            string names = string.Join("\n", skipped.GetRange(reported, skipped.Count - reported));
            Debug.LogWarning($"\"{context.name}\" skipped these colliders:\n{names}", context);
            reported = skipped.Count;
        }

        /// <inheritdoc/>
        public void Dispose()
        {
            World.Dispose();
            reader.Dispose();
            transforms?.Dispose();
            transforms = null;
        }

        private void Forget(MirroredCollider entry)
        {
            for (MirroredCollider? part = entry; part != null; part = part.Trees) Remove(part);
            byCollider.Remove(entry.Collider);
            watched.Remove(entry);
            transforms?.Remove(entry.Row);
            hasLostOne = true;
        }

        private void Follow(MirroredCollider entry, bool hasMoved)
        {
            // A 2D collider has no pieces while it is switched off.
            if (entry.Id == IgraLibrary.NoId ? !entry.IsSkipped && entry.Layers != entry.LayersNow
                : hasMoved && entry.Scale != ColliderReader.ScaleOf(entry.Collider, entry.Place)) Read(entry);
            if (entry.Id == IgraLibrary.NoId) return;
            if (entry.Layers != entry.LayersNow || entry.IsTrigger != entry.IsTriggerNow)
            {
                WorldCollider changed = World.Get(entry.Id);
                (changed.Layers, changed.IsSensor) = (entry.Layers, entry.IsTrigger) =
                    (entry.LayersNow, entry.IsTriggerNow);
                entry.Layer = entry.Owner.layer;
                World.Replace(entry.Id, changed);
            }
            if (!hasMoved) return;
            (Vector3 position, Quaternion rotation) = ColliderReader.PoseOf(entry.Collider, entry.Place);
            if (position.Equals(entry.Position) && rotation.Equals(entry.Rotation)) return;
            (entry.Position, entry.Rotation) = (position, rotation);
            moved.Add(entry.Id);
            positions.Add(position);
            rotations.Add(rotation);
        }

        private void Read(MirroredCollider entry)
        {
            entry.Scale = ColliderReader.ScaleOf(entry.Collider, entry.Place);
            try
            {
                Body? body = reader.Read(entry.Collider, entry.IsTrees);
                (Vector3 position, Quaternion rotation) = ColliderReader.PoseOf(entry.Collider, entry.Place);
                var collider = new WorldCollider(body.GetValueOrDefault().At(position, rotation), entry.LayersNow,
                    !entry.Moves, entry.IsTriggerNow, (ulong)entry.Index);
                (collider.IsOneWay, entry.Bounds) = (Colliders.IsOneWay(entry.Collider), collider.Body.Bounds);
                if (body == null) Remove(entry);
                else if (entry.Id == IgraLibrary.NoId) byId[entry.Id = World.Add(collider)] = entry;
                else World.Replace(entry.Id, collider);
                (entry.Position, entry.Rotation, entry.Layer) = (position, rotation, entry.Owner.layer);
                (entry.Layers, entry.IsTrigger, entry.IsSkipped) = (collider.Layers, collider.IsSensor, false);
            }
            catch (Exception problem) when (problem is NotSupportedException || problem is IgraException)
            {
                if (!entry.IsSkipped) skipped.Add($"{Hierarchy.PathOf(entry.Collider)}: {problem.Message}");
                entry.IsSkipped = true;
            }
        }

        private void Remove(MirroredCollider entry)
        {
            if (entry.Id == IgraLibrary.NoId) return;
            World.Remove(entry.Id);
            removed.Add(entry.Id);
            entry.Id = IgraLibrary.NoId;
        }

        private void Flush()
        {
            try
            {
                if (moved.Count > 0) World.Move(moved.AsSpan(), positions.AsSpan(), rotations.AsSpan());
            }
            finally
            {
                moved.Clear();
                positions.Clear();
                rotations.Clear();
            }
        }
    }
}
