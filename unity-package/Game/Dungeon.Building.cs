#nullable enable
using System.Collections.Generic;
using UnityEngine;

namespace Igra.Components.DeepMine
{
    // Which components each thing in a dungeon is made of.
    public sealed partial class Dungeon
    {
        // Only the walls are on the default layer. Unity's Ignore Raycast keeps the rest out of sight lines.
        private const int Walls = 1 << 0, ActorLayer = 2;
        private const int Nests = 3, Kits = 3;

        private readonly List<Vector3> nests = new List<Vector3>();
        private readonly Models models;
        private readonly GameObject root;
        private readonly SceneWorld world;
        private readonly AgentCrowd crowd;
        private readonly TargetingSystem targeting;
        private readonly GoneObjects pickups;
        private readonly CharacterMover mover;
        private readonly Transform chassis, shot;
        private readonly PrefabPool<Targetable> pool;
        private readonly Sparks glitter, embers;

        internal Dungeon(MineGame game, Models models, int seed)
        {
            (this.game, this.models, rules, untilHatching) = (game, models, game.rules, 2);
            MazeLevel maze = game.maze;
            (maze.layout.width, maze.layout.height) = (Mathf.Min(32 + 4 * game.Depth, 72), Mathf.Min(25 + 3 * game.Depth, 55));
            maze.Generate(seed);

            // Nothing wakes until all is connected.
            root = new GameObject("Dungeon");
            root.SetActive(false);
            (world, crowd, targeting) = (root.AddComponent<SceneWorld>(), root.AddComponent<AgentCrowd>(), root.AddComponent<TargetingSystem>());
            world.manualStep = crowd.manualStep = targeting.manualStep = true;
            SourceGrid grid = root.AddComponent<SourceGrid>();
            (grid.source, crowd.map, Map, targeting.Sight) = (maze.gameObject, grid, grid, world);
            (pickups, glitter, embers) = (root.AddComponent<GoneObjects>(), new Sparks(root, Models.Crystal), new Sparks(root, Models.Orange));
            pickups.objects.Clear();

            Scatter(maze, (uint)seed);
            GameObject rover = NewActor("Rover", maze.Entrance, Models.Gold, 9);
            chassis = new GameObject("Chassis").transform;
            chassis.SetParent(rover.transform, false);
            models.Rover(chassis);
            AddSphere(rover, 0.6f, isTrigger: false);
            mover = rover.AddComponent<CharacterMover>();
            (mover.world, mover.steerWithKeys, mover.useGravity, mover.blockedBy) = (world, false, false, Walls);
            Rover = AddHealth(rover, Friends, rules.energy, WhenKilled.Stay);

            GameObject bolt = NewActor("Shot", default, default, 0);
            bolt.SetActive(false);
            models.Shot(shot = bolt.transform);
            pool = new PrefabPool<Targetable>(NewEnemy(), root.transform);
            root.SetActive(true);
        }

        internal Targetable PlaceTurret(Vector3 position)
        {
            GameObject made = NewActor("Turret", position, Models.Blue, 6);
            made.SetActive(false);
            Turret gun = made.AddComponent<Turret>();
            (gun.system, gun.team, gun.head, gun.shotPrefab) = (targeting, Friends, models.Turret(made.transform), shot);
            (gun.range, gun.fireRate, gun.blockedBy) = (7, 2.2f, Walls);
            Targetable turret = AddHealth(made, Friends, rules.turretHealth, WhenKilled.Destroy);
            turret.Killed += Bury;
            turrets.Add(turret);
            made.SetActive(true);
            return turret;
        }

        private static void AddSphere(GameObject owner, float radius, bool isTrigger)
        {
            SphereCollider sphere = owner.AddComponent<SphereCollider>();
            (sphere.center, sphere.radius, sphere.isTrigger) = (Vector3.up * 0.6f, radius, isTrigger);
        }

        /// <summary>A cramped level gives up kits and minerals before its nests.</summary>
        private void Scatter(MazeLevel maze, ulong seed)
        {
            SpawnOptions options = SpawnOptions.Default;
            (options.Spacing, options.EntranceDistance) = (4, 8);
            Cell[] points = maze.Maze.SpawnPoints(seed, Nests - 1 + Mathf.Min(rules.minerals + game.Depth - 1, 20) + Kits, options);
            nests.Add(maze.Exit);
            for (int i = 0; i < points.Length; i++)
            {
                int fromEnd = points.Length - 1 - i;
                if (i < Nests - 1) nests.Add(maze.CellToWorld(points[i]));
                else AddPickup(maze.CellToWorld(points[i]), fromEnd >= Kits || minerals.Count == 0 ? (MineItem?)null : fromEnd == 0 ? MineItem.BuildKit : MineItem.RepairKit);
            }
            foreach (Vector3 nest in nests) models.Nest(NewActor("Nest", nest, Models.Violet, 6).transform);
        }

        /// <summary>With no item, it is a mineral.</summary>
        private void AddPickup(Vector3 position, MineItem? item)
        {
            Color color = item == null ? Models.Crystal : item == MineItem.RepairKit ? Models.Green : Models.Orange;
            GameObject pickup = NewActor(item?.ToString() ?? "Mineral", position, color, item == null ? 7 : 5);
            if (item == null) models.Mineral(pickup.transform);
            else models.Kit(pickup.transform, item == MineItem.RepairKit);
            AddSphere(pickup, 0.7f, isTrigger: true);
            WorldTrigger trigger = pickup.AddComponent<WorldTrigger>();
            trigger.world = world;
            trigger.Entered += _ => Collect(pickup, item);
            pickups.objects.Add(pickup);
            if (item == null) minerals.Add(pickup);
        }

        private Targetable NewEnemy()
        {
            GameObject enemy = NewActor("Enemy", default, Models.Red, 5);
            enemy.SetActive(false);
            models.Enemy(enemy.transform);
            PathAgent agent = enemy.AddComponent<PathAgent>();
            (agent.crowd, agent.radius, agent.stoppingDistance) = (crowd, 0.5f, 0.7f * Reach);
            agent.speed = Mathf.Min(rules.enemySpeed + 0.3f * (game.Depth - 1), 0.85f * rules.roverSpeed);
            return AddHealth(enemy, Foes, 3 + game.Depth, WhenKilled.Stay);
        }

        private GameObject NewActor(string name, Vector3 position, Color dot, float dotSize)
        {
            var actor = new GameObject(name) { layer = ActorLayer };
            actor.transform.SetParent(root.transform, false);
            actor.transform.position = position;
            if (dotSize == 0) return actor;
            MinimapMarker marker = actor.AddComponent<MinimapMarker>();
            (marker.color, marker.size) = (dot, dotSize);
            return actor;
        }

        private Targetable AddHealth(GameObject owner, int team, float health, WhenKilled whenKilled)
        {
            Targetable target = owner.AddComponent<Targetable>();
            (target.system, target.team, target.maxHealth) = (targeting, team, health);
            (target.whenKilled, target.aimOffset) = (whenKilled, Vector3.up * 0.6f);
            return target;
        }
    }
}
