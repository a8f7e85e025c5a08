#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using Headless;
using Igra.Components;
using Igra.Components.DeepMine;
using UnityEngine;

namespace Igra.Tests
{
    /// <summary>Plays the game with the mouse and the keys alone.</summary>
    internal sealed class MinePlayer
    {
        private readonly List<Vector3> path = new();

        public MinePlayer(int seed)
        {
            Game = Engine.Find<MineGame>();
            Game.seed = seed;
            Engine.Frame();
            Desk.Click("Restart");
        }

        public MineGame Game { get; set; }

        public long Count(MineItem item) => Game.bag.Inventory.CountOf((int)item);

        public void Use(MineItem item) => Desk.Press(KeyCode.Alpha1 + SlotOf(item));

        public void DragTurretTo(Vector3 place) =>
            Desk.Drag(Engine.Find<InventoryGrid>().AreaOf(SlotOf(MineItem.Turret)).center, Desk.Over(place));

        public void SolvePuzzle()
        {
            while (!Game.puzzle.IsOver)
            {
                Match3Tests.DragTheBestMove(Game.puzzle);
                Engine.RunUntil(() => !Game.puzzle.Animation.IsBusy, 60);
            }
            Engine.Frame();
        }

        /// <summary>Goes from mineral to mineral, drops a turret when an enemy is close, and repairs when low.</summary>
        public void Drive(Func<bool> until)
        {
            GameObject? goal = null;
            for (float start = Time.time, dropped = -9; !until(); Engine.Frames(2))
            {
                Assert.True(Time.time - start < 240 && Game.Stage == MineStage.Dungeon, $"the drive ended in {Game.Stage}");
                Dungeon dungeon = Game.Dungeon!;
                Vector3 at = dungeon.Rover.transform.position;
                if (goal == null || !goal.activeSelf)
                    goal = dungeon.Minerals.Where(mineral => mineral.activeSelf).OrderBy(mineral => Length(at, mineral)).First();
                Length(at, goal);
                Steer(path.Skip(1).Where(corner => Vector3.Distance(corner, at) > 0.4f).DefaultIfEmpty(path.Last()).First() - at);
                if (Game.Energy < 55 && Count(MineItem.RepairKit) > 0) Use(MineItem.RepairKit);
                else if (Time.time > dropped + 3 && Count(MineItem.Turret) > 0 && dungeon.Enemies.Any(enemy => Vector3.Distance(enemy.AimPoint, at) < 5))
                {
                    Use(MineItem.Turret);
                    dropped = Time.time;
                }
            }
            Steer(Vector3.zero);
            Engine.Frames(2);
        }

        private static void Steer(Vector3 way)
        {
            foreach ((KeyCode key, float pull) in new[] { (KeyCode.D, way.x), (KeyCode.A, -way.x), (KeyCode.W, way.z), (KeyCode.S, -way.z) })
            {
                if (pull > 0.3f * way.magnitude) Desk.Hold(key);
                else Desk.Release(key);
            }
        }

        /// <summary>Also leaves the way there in <see cref="path"/>.</summary>
        private float Length(Vector3 from, GameObject to)
        {
            Game.Dungeon!.Map.FindPath(from, to.transform.position, path);
            return path.Zip(path.Skip(1), Vector3.Distance).Sum();
        }

        private int SlotOf(MineItem item) => Enumerable.Range(0, 6).First(slot => Game.bag.Inventory[slot].Item == (int)item);
    }
}
