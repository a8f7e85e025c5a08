#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using Object = UnityEngine.Object;

namespace Igra.Components
{
    /// <summary>The managed side of one tick.</summary>
    internal sealed class RollbackFrame
    {
        public readonly RollbackState State = new RollbackState();
        public readonly List<(string Name, ulong Hash)> Hashes = new List<(string, ulong)>();

        /// <summary>How many copies of prefabs had been made.</summary>
        public int Copies;

        /// <summary>It is the same whatever order the copies were made in.</summary>
        public ulong Hash
        {
            get
            {
                ulong sum = 0;
                foreach ((_, ulong hash) in Hashes) sum += hash;
                return sum;
            }
        }
    }

    /// <summary>
    /// All that a rollback covers: the scenes' scripts, and the copies of prefabs that it has spawned.
    /// </summary>
    internal sealed class RollbackCast
    {
        private readonly Dictionary<MonoBehaviour, int> ranks = new Dictionary<MonoBehaviour, int>();
        private List<Copy> copies = new List<Copy>();
        private CoveredObjects residents = new CoveredObjects(new List<MonoBehaviour>(), null, 0);

        /// <summary>In the order in which they step.</summary>
        public List<IgraBehaviour> Parts { get; private set; } = new List<IgraBehaviour>();

        /// <summary>
        /// Looks again through the scenes of these scripts and of every part, since a batch serves all that are loaded.
        /// </summary>
        public void Gather(IEnumerable<MonoBehaviour> known)
        {
            // Peers may have made them in another order.
            copies = copies.Where(copy => copy.Objects.Destroyed() == null)
                .OrderBy(copy => copy.PrefabName, StringComparer.Ordinal).ToList();
            var spawned = new HashSet<MonoBehaviour>(copies.SelectMany(copy => copy.Objects.Scripts));
            List<MonoBehaviour> scripts = known.Concat(IgraBehaviour.Live.Where(IsPart))
                .Select(script => script.gameObject.scene).Distinct()
                .OrderBy(scene => scene.name, StringComparer.Ordinal)
                .SelectMany(Hierarchy.All<IRollbackState>).Cast<MonoBehaviour>()
                    .Where(script => !spawned.Contains(script))
                .OrderBy(script => script is IRollbackPart part ? (int)part.Stage : int.MaxValue).ToList();
            residents = new CoveredObjects(scripts, null, 0);
            ranks.Clear();
            Rank(residents);
            foreach (Copy copy in copies) Rank(copy.Objects);
            Parts = scripts.OfType<IRollbackPart>().Cast<IgraBehaviour>().ToList();
        }

        /// <summary>Says what has been destroyed, or has come to the scene uncovered. Null if nothing has.</summary>
        public string? Change()
        {
            string? destroyed = residents.Destroyed();
            for (int i = 0; i < copies.Count; i++) destroyed ??= copies[i].Objects.Destroyed();
            if (destroyed != null) return $"{destroyed} was destroyed";
            for (int i = 0; i < IgraBehaviour.Live.Count; i++)
            {
                IgraBehaviour live = IgraBehaviour.Live[i];
                if (IsPart(live) && !ranks.ContainsKey(live)) return Newcomer(live);
            }
            return null;
        }

        /// <summary>Likewise, for the members of the batches as they were kept.</summary>
        public string? Change(RollbackFrame frame)
        {
            foreach (MonoBehaviour member in frame.State.Enrolled)
            {
                if (!ranks.ContainsKey(member)) return Newcomer(member);
            }
            return frame.State.Loss;
        }

        /// <summary>The batches' members have joined in the order of OnEnable, which peers do not share.</summary>
        public void SortBatches(RollbackFrame frame)
        {
            frame.State.Order = (a, b) => ranks[a].CompareTo(ranks[b]);
            Keep(frame);
            frame.State.Order = null;
        }

        public void Keep(RollbackFrame frame)
        {
            frame.State.BeginKeeping();
            frame.Hashes.Clear();
            frame.Copies = copies.Count;
            residents.KeepObjects(frame.State);
            foreach (Copy copy in copies) copy.Objects.KeepObjects(frame.State);
            residents.KeepScripts(frame.State, frame.Hashes);
            foreach (Copy copy in copies) copy.Objects.KeepScripts(frame.State, frame.Hashes);
        }

        public void RestoreObjects(RollbackFrame frame)
        {
            frame.State.Rewind();
            for (int i = frame.Copies; i < copies.Count; i++) copies[i].Birth.Rewind();
            residents.KeepObjects(frame.State);
            for (int i = 0; i < copies.Count; i++) copies[i].Objects.KeepObjects(StateOf(i, frame));
        }

        public void RestoreScripts(RollbackFrame frame)
        {
            residents.KeepScripts(frame.State);
            for (int i = 0; i < copies.Count; i++) copies[i].Objects.KeepScripts(StateOf(i, frame));
        }

        /// <summary>
        /// The prefab's first idle copy, as it was when new. Peers may have made more or fewer, but pick the same.
        /// </summary>
        public GameObject Spare(GameObject prefab, Transform parent)
        {
            (Copy? spare, int busy) = (null, 0);
            for (int i = 0; i < copies.Count && spare == null; i++)
            {
                if (copies[i].Prefab != prefab || copies[i].Root == null) continue;
                if (copies[i].Root.activeSelf) busy++;
                else spare = copies[i];
            }
            if (spare == null)
            {
                copies.Add(spare = new Copy(prefab, parent, busy + 1));
                Rank(spare.Objects);
            }
            spare.Birth.Rewind();
            spare.Objects.KeepObjects(spare.Birth);
            spare.Objects.KeepScripts(spare.Birth);
            return spare.Root;
        }

        private static bool IsPart(IgraBehaviour live) =>
            live is IRollbackPart && live != null && Application.IsPlaying(live);

        private static string Newcomer(MonoBehaviour script) =>
            $"the {script.GetType().Name} of \"{script.name}\" came to the scene without Spawn";

        private RollbackState StateOf(int copy, RollbackFrame frame) =>
            copy < frame.Copies ? frame.State : copies[copy].Birth;

        private void Rank(CoveredObjects objects)
        {
            foreach (MonoBehaviour script in objects.Scripts) ranks[script] = ranks.Count;
        }

        private sealed class Copy
        {
            public Copy(GameObject prefab, Transform parent, int number)
            {
                (Prefab, PrefabName, Root) = (prefab, prefab.name, Object.Instantiate(prefab, parent));
                // What Awake sets is part of being new.
                Root.SetActive(true);
                Root.SetActive(false);
                List<MonoBehaviour> scripts = Root.GetComponentsInChildren<IRollbackState>(true)
                    .Where(script => script is not IRollbackPart).Cast<MonoBehaviour>().ToList();
                Objects = new CoveredObjects(scripts, Root.transform, number);
                Objects.KeepObjects(Birth);
                Objects.KeepScripts(Birth);
            }

            public GameObject Prefab { get; }
            public string PrefabName { get; }
            public GameObject Root { get; }
            public CoveredObjects Objects { get; }
            public RollbackState Birth { get; } = new RollbackState();
        }
    }
}
