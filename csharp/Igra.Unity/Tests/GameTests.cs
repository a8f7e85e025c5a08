#nullable enable
using System;
using System.IO;
using System.Linq;
using Headless;
using Igra.Components;
using Igra.Components.DeepMine;
using NUnit.Framework;
using UnityEngine;

namespace Igra.Tests
{
    internal static class GameTests
    {
        [Test]
        public static void APlayerEarnsTurretsClearsADungeonAndReturnsToThePuzzle()
        {
            Engine.Play("DeepMine");
            Engine.Photograph("game-help");
            var player = new MinePlayer(seed: 1);
            MineGame game = player.Game;
            player.Use(MineItem.Turret);
            Assert.True(Desk.Sees("Keep it for the dungeon") && player.Count(MineItem.Turret) == 1);
            Scenes.ExpectNoGarbage();
            player.SolvePuzzle();
            long puzzleScore = (long)game.puzzle.Board.Score;
            Assert.True(puzzleScore >= 500 && game.Score == puzzleScore);
            Assert.Equal(1 + puzzleScore / 500, player.Count(MineItem.Turret));
            Engine.Run(4);
            Engine.Photograph("game-puzzle");
            Desk.Click("Enter the dungeon");
            Assert.Equal(6, game.Dungeon!.Minerals.Count);
            player.Drive(until: () => game.Dungeon!.Collected >= 3);
            Engine.Frames(8);
            Engine.Photograph("game-dungeon");
            player.Drive(until: () => game.Stage != MineStage.Dungeon);
            Assert.Equal((MineStage.Puzzle, 2, 10), (game.Stage, game.Depth, game.puzzle.Board.MovesLeft));
            long fromEnemies = game.Score - puzzleScore - 6 * 100 - 500;
            Assert.True(fromEnemies > 0 && fromEnemies % 50 == 0, $"{fromEnemies} points from enemies");
            Assert.True(Desk.Sees("Dungeon cleared") && !Engine.All<PathAgent>().Any());
            player.SolvePuzzle();
            Desk.Click("Enter the dungeon");
            Assert.Equal((7, 40), (game.Dungeon!.Minerals.Count, game.maze.Maze.Width));
        }

        [Test]
        public static void EnemiesWearOutATurretAndDrainARoverThatStandsStill()
        {
            MinePlayer player = InDungeon(seed: 2);
            (MineGame game, Dungeon dungeon) = (player.Game, player.Game.Dungeon!);
            player.Use(MineItem.RepairKit);
            Assert.True(Desk.Sees("Your energy is full") && player.Count(MineItem.RepairKit) == 1);
            long turrets = player.Count(MineItem.Turret);
            Vector3 site = dungeon.Rover.transform.position + Vector3.right * 3;
            player.DragTurretTo(site);
            player.DragTurretTo(site);
            Assert.True(Desk.Sees("No room") && player.Count(MineItem.Turret) == turrets - 1);
            Assert.Near(site, dungeon.Turrets.Single().transform.position);
            Turret gun = dungeon.Turrets[0].GetComponent<Turret>();
            Engine.RunUntil(() => gun.Target != null && Vector3.Distance(gun.Target.transform.position, site) < 3.5f, 60);
            Engine.Photograph("game-turret");
            gun.enabled = false;
            Engine.RunUntil(() => dungeon.Turrets.Count == 0, 120);
            Engine.Frame();
            Assert.True(Desk.Sees("A turret has worn out") && !Engine.All<Turret>().Any());
            Engine.RunUntil(() => game.Energy < 50, 120);
            Engine.Photograph("game-attack");

            Desk.Press(KeyCode.H);
            float paused = game.Energy;
            Engine.Run(1);
            Assert.True(game.Energy == paused && Desk.Sees("DEEP MINE"));
            Desk.Click("Play");
            player.Use(MineItem.RepairKit);
            Assert.Near(paused + 40, game.Energy, 5);
            Engine.RunUntil(() => game.Stage == MineStage.Over, 60);
            Desk.Press(KeyCode.F5);
            Assert.True(game.Energy == 0 && Desk.Sees("Out of energy") && !File.Exists(MineGame.SavePath));
            Engine.Photograph("game-over");
            Desk.Click("Restart");
            Assert.Equal((MineStage.Puzzle, 0L, 100f, 1L), (game.Stage, game.Score, game.Energy, player.Count(MineItem.RepairKit)));
        }

        [Test]
        public static void ABuildKitGrantsATurretForADrawAndNoneForALoss()
        {
            MinePlayer player = InDungeon(seed: 3);
            MineGame game = player.Game;
            game.challenge.Opponent!.difficulty = 1;
            game.bag.Add((int)MineItem.BuildKit);
            foreach (bool draws in new[] { true, false })
            {
                long turrets = player.Count(MineItem.Turret);
                player.Use(MineItem.BuildKit);
                int enemies = game.Dungeon!.Enemies.Count;
                Engine.Run(3);
                BoardGameTests.PlayOut(game.challenge, perfectly: draws);
                Assert.Equal((draws ? BoardGame.Nobody : 1, enemies), (game.challenge.Game.Winner, game.Dungeon.Enemies.Count));
                Engine.Run(0.3f);
                if (draws) Engine.Photograph("game-challenge");
                Desk.Click("Back to the dungeon");
                Assert.Equal((MineStage.Dungeon, turrets + (draws ? 1 : 0)), (game.Stage, player.Count(MineItem.Turret)));
            }
            Assert.Equal(0, player.Count(MineItem.BuildKit));
        }

        [Test]
        public static void ASaveResumesInANewRunAndOutlastsAReload()
        {
            MinePlayer player = InDungeon(seed: 4);
            player.Use(MineItem.Turret);
            player.Drive(until: () => player.Game.Dungeon!.Collected == 2 && player.Game.Dungeon.Enemies.Count > 0);
            Desk.Press(KeyCode.H);
            Desk.Press(KeyCode.F5);
            string saved = Describe(player.Game);

            Engine.Play("DeepMine");
            MineGame game = Engine.Find<MineGame>();
            Engine.Frame();
            // With time stopped, nothing moves on between the click and the comparison.
            Time.timeScale = 0;
            Desk.Click("Load the save");
            Assert.Equal(saved, Describe(game));
            Scenes.Reload();
            Engine.Frames(2);
            Assert.Equal(saved, Describe(game));
            Time.timeScale = 1;
            player.Game = game;
            player.Drive(until: () => game.Stage != MineStage.Dungeon);
            Assert.Equal((MineStage.Puzzle, 2), (game.Stage, game.Depth));
        }

        [Test]
        public static void ADamagedSaveIsRefusedAndNothingIsLost()
        {
            MineGame game = InDungeon(seed: 5).Game;
            Desk.Press(KeyCode.H);
            Desk.Press(KeyCode.F9);
            Assert.True(Desk.Sees("There is no saved game"));
            Desk.Press(KeyCode.F5);
            (byte[] good, string before, Dungeon dungeon) = (File.ReadAllBytes(MineGame.SavePath), Describe(game), game.Dungeon!);
            for (int i = 0; i < good.Length; i++)
            {
                byte[] changed = good.ToArray();
                changed[i] ^= 4;
                Assert.Throws<InvalidDataException>("it is", () => game.Load(changed));
                Assert.Throws<InvalidDataException>("it is", () => game.Load(good[..i]));
            }
            File.WriteAllBytes(MineGame.SavePath, good[..^9]);
            Desk.Click("Load the save");
            Assert.True(Desk.Sees("The save was not loaded: it is damaged") && game.Dungeon == dungeon && Describe(game) == before);
            Desk.Press(KeyCode.F5);
            Assert.Sequence(good, File.ReadAllBytes(MineGame.SavePath));
            Assert.Sequence(good[..^9], File.ReadAllBytes(Directory.GetFiles(Application.persistentDataPath, "*.unreadable").Single()));

            // A whole save, of a dungeon with more minerals than today's rules give.
            game.rules.minerals = 2;
            game.Restart();
            before = Describe(game);
            Desk.Press(KeyCode.F9);
            Assert.True(Desk.Sees("The save was not loaded"));
            Assert.Equal(before, Describe(game));
        }

        [Test]
        public static void AChaseMakesNoGarbage()
        {
            MineGame game = InDungeon(seed: 6).Game;
            Engine.RunUntil(() => game.Dungeon!.IsUnderAttack && game.Dungeon.Enemies.Count == 4, 60);
            Desk.Hold(KeyCode.W);
            Engine.Frames(10);
            Scenes.ExpectNoGarbage(60);
        }

        private static MinePlayer InDungeon(int seed)
        {
            Engine.Play("DeepMine");
            var player = new MinePlayer(seed);
            player.SolvePuzzle();
            Desk.Click("Enter the dungeon");
            return player;
        }

        /// <summary>What a player could see, without the help of the game's own saving.</summary>
        private static string Describe(MineGame game) => string.Join("\n", Engine.All<MinimapMarker>()
            .Where(marker => marker.isActiveAndEnabled)
            .Select(marker => $"{marker.name} {marker.transform.position.x:F2} {marker.transform.position.z:F2} {marker.GetComponent<Targetable>()?.Health:F2}")
            .OrderBy(line => line, StringComparer.Ordinal)
            .Concat(Enumerable.Range(0, 6).Select(slot => game.bag.Inventory[slot].ToString()))
            .Append(string.Concat(game.puzzle.Animation.Pieces.OrderBy(piece => piece.Id).Select(piece => piece.Color)))
            .Append(game.Dungeon == null ? "" : string.Concat(game.maze.Maze.Terrain()))
            .Append($"{game.Stage} {game.Score} {game.Depth} {game.Energy:F2}"));
    }
}
