#nullable enable
using System;
using System.Collections.Generic;
using System.IO;
using UnityEngine;

namespace Igra.Components.DeepMine
{
    /// <summary>
    /// One dungeon while it is played. It steps the collision world, the crowd and the targeting itself, so all of them
    /// stand still when it does.
    /// </summary>
    public sealed partial class Dungeon : IDisposable
    {
        private const float Reach = 1.3f, Notice = 4.5f, TurretGap = 1.2f;
        private const int Friends = 0, Foes = 1;

        private readonly List<Targetable> turrets = new List<Targetable>(), enemies = new List<Targetable>();
        private readonly List<Targetable> nearby = new List<Targetable>();
        private readonly List<GameObject> minerals = new List<GameObject>();
        private readonly MineGame game;
        private readonly MineRules rules;
        private float untilHatching;
        private int hatched;

        /// <summary>The player's. Its health is the energy.</summary>
        public Targetable Rover { get; }

        /// <summary>The turrets that stand.</summary>
        public IReadOnlyList<Targetable> Turrets => turrets;

        /// <summary>The enemies that live.</summary>
        public IReadOnlyList<Targetable> Enemies => enemies;

        /// <summary>Every mineral. Those that have been collected are switched off.</summary>
        public IReadOnlyList<GameObject> Minerals => minerals;

        /// <summary>How many minerals have been collected.</summary>
        public int Collected
        {
            get
            {
                int count = 0;
                foreach (GameObject mineral in minerals) count += mineral.activeSelf ? 0 : 1;
                return count;
            }
        }

        /// <summary>Whether an enemy touched the rover at the last step.</summary>
        public bool IsUnderAttack { get; private set; }

        /// <summary>Where the level can be walked.</summary>
        public NavigationMap Map { get; }

        /// <inheritdoc/>
        public void Dispose()
        {
            if (root != null) root.SetActive(false);
            pool.Dispose();
            Art.Discard(root);
        }

        internal void Step(float seconds, Vector2 steering)
        {
            mover.Walk = new Vector3(steering.x, 0, steering.y).normalized * rules.roverSpeed;
            if (steering != Vector2.zero) chassis.rotation = Quaternion.RotateTowards(chassis.rotation, Quaternion.LookRotation(mover.Walk), 720 * seconds);
            world.Step(seconds);
            crowd.Step(seconds);
            targeting.Step(seconds);
            IsUnderAttack = false;
            foreach (Targetable enemy in enemies) Hunt(enemy, seconds);
            foreach (GameObject? pickup in pickups.objects) pickup!.transform.rotation *= Quaternion.Euler(0, 50 * seconds, 0);
            if (enemies.Count < Mathf.Min(rules.enemies + 2 * (game.Depth - 1), 40) && (untilHatching -= seconds) <= 0)
            {
                Hatch(nests[hatched++ % nests.Count]);
                untilHatching = hatched < rules.enemies ? 1 : rules.hatchSeconds / Mathf.Sqrt(game.Depth);
            }
            glitter.Step(seconds);
            embers.Step(seconds);
        }

        /// <summary>Whether a place is on the floor, and clear of other turrets.</summary>
        internal bool HasRoomAt(Vector3 position) => game.maze.Maze.IsFloor(game.maze.WorldToCell(position))
            && !turrets.Exists(turret => Vector3.Distance(turret.transform.position, position) < TurretGap);

        internal void Write(BinaryWriter writer)
        {
            writer.WriteFlat(Rover.transform.position);
            writer.Write(untilHatching);
            writer.Write(hatched);
            writer.WriteBlock(pickups.Save());
            foreach (List<Targetable> side in new[] { turrets, enemies })
            {
                writer.Write(side.Count);
                foreach (Targetable member in side)
                {
                    writer.WriteFlat(member.transform.position);
                    writer.Write(member.maxHealth - member.Health);
                }
            }
        }

        internal void Read(BinaryReader reader)
        {
            (Rover.transform.position, untilHatching, hatched) = (reader.ReadFlat(), reader.ReadSingle(), reader.ReadInt32());
            pickups.Load(reader.ReadBlock());
            for (int i = reader.ReadInt32(); i > 0; i--) PlaceTurret(reader.ReadFlat()).Damage(reader.ReadSingle());
            for (int i = reader.ReadInt32(); i > 0; i--) Hatch(reader.ReadFlat()).Damage(reader.ReadSingle());
        }

        /// <summary>An enemy goes for a turret that it sees nearby, or else for the rover. It drains all that it touches.</summary>
        private void Hunt(Targetable enemy, float seconds)
        {
            Targetable prey = Rover;
            targeting.GetWithin(enemy.AimPoint, Notice, nearby, 1u << Friends);
            foreach (Targetable near in nearby)
            {
                if (prey == Rover && !world.Linecast(enemy.AimPoint, near.AimPoint, out _)) prey = near;
                if (Vector3.Distance(near.AimPoint, enemy.AimPoint) > Reach) continue;
                IsUnderAttack |= near == Rover;
                if (Time.frameCount % 6 == 0) embers.Burst(Vector3.Lerp(enemy.transform.position, near.transform.position, 0.5f), 1);
                near.Damage(rules.drain * seconds);
            }
            PathAgent agent = enemy.GetComponent<PathAgent>();
            // One that has hold of its prey stands firm, or those behind would push it inside.
            (agent.target, agent.IsStopped) = (prey.transform, Vector3.Distance(prey.AimPoint, enemy.AimPoint) < 0.85f * Reach);
        }

        private Targetable Hatch(Vector3 position)
        {
            Targetable enemy = pool.Get(position, Quaternion.identity);
            // A reused enemy has this handler already.
            enemy.Killed -= Bury;
            enemy.Killed += Bury;
            enemies.Add(enemy);
            return enemy;
        }

        private void Bury(Targetable fallen)
        {
            embers.Burst(fallen.transform.position, 16);
            if (turrets.Remove(fallen)) game.Say("A turret has worn out");
            if (!enemies.Remove(fallen)) return;
            pool.Release(fallen);
            game.Award(rules.enemyScore);
        }

        private void Collect(GameObject pickup, MineItem? item)
        {
            if (item is MineItem kit && !game.PickUp(kit)) return;
            if (item == null) game.Award(rules.mineralScore);
            glitter.Burst(pickup.transform.position, 20);
            pickup.SetActive(false);
        }
    }
}
