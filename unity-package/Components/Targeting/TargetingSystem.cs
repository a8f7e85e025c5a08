#nullable enable
using System;
using System.Collections.Generic;
using Unity.Collections;
using Unity.Jobs;
using UnityEngine;

namespace Igra.Components
{
    /// <summary>
    /// Finds every turret's targets in one batch, and flies their shots. Targets and turrets register themselves, and
    /// add one of these if the scene has none.
    /// </summary>
    [AddComponentMenu("Igra/Targeting System"), DisallowMultipleComponent, DefaultExecutionOrder(600), Manual("unity")]
    public sealed class TargetingSystem : SteppedBehaviour
    {
        [Tooltip("Ignore depth, and turn turrets about z.")]
        public bool is2D;

        internal readonly Roster<Targetable> Targets = new Roster<Targetable>();
        internal readonly Roster<Turret> Turrets = new Roster<Turret>();
        private readonly List<Targetable> indexed = new List<Targetable>(), chosen = new List<Targetable>();
        private readonly List<Targetable> others = new List<Targetable>();
        private readonly List<Vector3> positions = new List<Vector3>();
        private readonly List<uint> teams = new List<uint>();
        private readonly List<Seeker> seekers = new List<Seeker>();
        private readonly List<Neighbor> inRange = new List<Neighbor>();
        private Neighbor[] nearest = Array.Empty<Neighbor>();
        private int[] counts = Array.Empty<int>();
        private KdTree? tree;
        private Shots? shots;
        private TransformWatch? transforms;
        private List<Shot>? shotsBeforeReload;

        /// <summary>Whose colliders hide targets. Without one, a turret that needs it takes the scene's.</summary>
        public ICollisionWorldSource? Sight { get; set; }

        /// <summary>How many shots are flying.</summary>
        public int ShotsInFlight => Shots.Count;

        internal Shots Shots => Prepared(ref shots);

        /// <summary>The nearest target as of the last step, or null. `teamMask` has a bit for each team.</summary>
        public Targetable? Nearest(Vector3 position, float range = Mathf.Infinity, uint teamMask = uint.MaxValue)
        {
            Neighbor first = Prepared(ref tree).Nearest(new Seeker(Flat(position), range, teamMask));
            if (!first.Found) return null;
            if (indexed[first.Id].IsInPlay) return indexed[first.Id];
            GetWithin(position, range, others, teamMask);
            return others.Count > 0 ? others[0] : null;
        }

        /// <summary>Replaces the list with the targets in range as of the last step, nearest first.</summary>
        public void GetWithin(Vector3 position, float range, List<Targetable> targets, uint teamMask = uint.MaxValue)
        {
            Prepared(ref tree).Within(new Seeker(Flat(position), range, teamMask), inRange);
            targets.Clear();
            foreach (Neighbor neighbor in inRange)
            {
                if (indexed[neighbor.Id].IsInPlay) targets.Add(indexed[neighbor.Id]);
            }
        }

        /// <summary>
        /// Finds in a job the k nearest targets of each seeker as of the last step, and how many each has. A seeker's
        /// layers are a bit for each team. The next step waits for the job.
        /// </summary>
        public JobHandle ScheduleNearest(NativeArray<Seeker> asking, int k, NativeArray<Neighbor> neighbors,
            NativeArray<int> found, JobHandle dependsOn = default) =>
            AddJob(Prepared(ref tree).View.ScheduleNearest(asking, k, neighbors, found, dependsOn));

        /// <summary>The target that a job has found, until the next step.</summary>
        public Targetable TargetOf(Neighbor neighbor) => indexed[neighbor.Id];

        internal void Leave(Targetable target)
        {
            Targets.Remove(target);
            transforms?.Remove(target.Row);
        }

        protected override void Create()
        {
            (tree, shots, transforms) = (Own(new KdTree()), Own(new Shots()), Own(new TransformWatch()));
            shotsBeforeReload?.ForEach(shot => shots.Add(shot, is2D, isReloaded: true));
            shotsBeforeReload = null;
        }

        // Shots refer to objects, which only a field can carry over.
        protected override byte[]? Snapshot()
        {
            shotsBeforeReload = Shots.Save();
            return null;
        }

        protected override void Draw()
        {
            if (fixedStep) Shots.Show(Blend);
        }

        protected override void OnDestroy()
        {
            Orphans.Keep(Targets);
            Orphans.Keep(Turrets);
            base.OnDestroy();
        }

        protected override void Advance(float seconds)
        {
            IndexTargets();
            int most = FindNearest();
            for (int i = 0; i < seekers.Count; i++)
            {
                if (!(Turrets[i] is Turret turret)) continue;
                chosen.Clear();
                if (turret.blockedBy != 0) ChooseInSight(turret, seekers[i]);
                else Choose(turret, nearest.AsSpan(i * most, Mathf.Max(counts[i], 0)), null);
                turret.Advance(seconds, chosen);
            }
            Shots.Advance(seconds, is2D);
        }

        private Vector3 Flat(Vector3 position) => is2D ? new Vector3(position.x, position.y, 0) : position;

        private void IndexTargets()
        {
            Targets.Compact();
            transforms!.Read();
            indexed.Clear();
            positions.Clear();
            teams.Clear();
            for (int i = 0; i < Targets.Count; i++)
            {
                Targetable target = Targets[i]!;
                if (!target.Row.IsListed) transforms.Add(target.Row, target.transform);
                if (!target.IsInPlay) continue;
                indexed.Add(target);
                positions.Add(Flat(transforms[target.Row].ToWorld.GetPosition() + target.aimOffset));
                teams.Add(1u << target.team);
            }
            tree!.Rebuild(positions.AsSpan(), teams.AsSpan());
        }

        /// <summary>Returns how many slots each turret has.</summary>
        private int FindNearest()
        {
            Turrets.Compact();
            seekers.Clear();
            int most = 1;
            for (int i = 0; i < Turrets.Count; i++)
            {
                Turret turret = Turrets[i]!;
                seekers.Add(new Seeker(Flat(turret.Muzzle), turret.range, ~(1u << turret.team)));
                most = Mathf.Max(most, turret.targetsAtOnce);
            }
            if (counts.Length < seekers.Count) counts = new int[2 * seekers.Count];
            if (nearest.Length < most * seekers.Count) nearest = new Neighbor[2 * most * seekers.Count];
            tree!.Nearest(seekers.AsSpan(), most, nearest, counts);
            return most;
        }

        private void ChooseInSight(Turret turret, Seeker seeker)
        {
            if (!(Sight is Component known) || known == null) Sight = Hierarchy.Find<ICollisionWorldSource>(this);
            if (Sight == null)
            {
                Debug.LogWarning($"\"{turret.name}\" has Blocked By set, which needs a Scene World.", turret);
                turret.blockedBy = 0;
            }
            tree!.Within(seeker, inRange);
            Choose(turret, inRange.AsSpan(), Sight?.World);
        }

        private void Choose(Turret turret, Span<Neighbor> candidates, CollisionWorld? walls)
        {
            for (int i = 0; i < candidates.Length && chosen.Count < turret.targetsAtOnce; i++)
            {
                int id = candidates[i].Id;
                Vector3 eye = Flat(turret.Muzzle), line = positions[id] - eye;
                bool isHidden = walls != null && walls.Raycast(eye, line, line.magnitude, (uint)turret.blockedBy.value,
                    options: new CastOptions { AnyHit = true, SkipStartedInside = true }).Found;
                if (!isHidden && indexed[id].IsInPlay) chosen.Add(indexed[id]);
            }
        }
    }
}
