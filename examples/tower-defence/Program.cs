using System;
using System.IO;
using Igra;

namespace TowerDefence
{
    /// <summary>A tower defence with no engine. `cargo xtask demo` runs it, and turns its film into a GIF.</summary>
    internal static class Program
    {
        private const int Frames = 900, FramesPerPicture = 6;

        /// <summary>
        /// Takes SEED ENEMIES FILM, and then WIDTH TERRAIN to play on a file of one byte per cell; or --endure FRAMES.
        /// </summary>
        private static int Main(string[] arguments)
        {
            try
            {
                if (arguments[0] == "--endure") return Endurance.Holds(int.Parse(arguments[1])) ? 0 : 1;
                ulong seed = ulong.Parse(arguments[0]);
                using Level level = arguments.Length > 3
                    ? new Level(int.Parse(arguments[3]), File.ReadAllBytes(arguments[4]))
                    : Level.Dungeon(seed);
                Play(level, seed, int.Parse(arguments[1]), arguments[2]);
                SolveConnectFour("4444412333");
                return 0;
            }
            catch (Exception error) when (error is IgraException || error is InvalidDataException)
            {
                Console.Error.WriteLine($"error: {error.Message}");
                return 1;
            }
        }

        private static void Play(Level level, ulong seed, int enemies, string filmPath)
        {
            using var battle = new Battle(level, seed, enemies);
            using var film = new Film(filmPath, level);
            var meter = new Meter(Frames);
            for (int frame = 0; frame < Frames; frame++)
            {
                battle.Step(frame, meter);
                if (frame % FramesPerPicture == 0) film.Draw(battle);
            }
            Console.WriteLine($"{enemies:N0} enemies on {level.Width} x {level.Height} cells, for {Frames} frames");
            Console.WriteLine($"{battle.Towers.Count} towers fired {battle.Shots.Fired:N0} shots; " +
                $"{battle.Horde.Killed:N0} enemies fell and {battle.Horde.Arrived:N0} reached the goal\n");
            meter.Report();
            Console.WriteLine($"Final state: {battle.Hash():x16}\n");
        }

        private static void SolveConnectFour(string columns)
        {
            using Game game = Game.ConnectFour();
            foreach (char column in columns) game.Play(column - '1');
            Solution solution = game.Solve();
            string verdict = solution.Value == 0 ? "draws"
                : $"{(solution.Value > 0 ? "wins" : "loses")} in {solution.Plies} plies";
            Console.WriteLine($"Connect Four after columns {columns}: the side to move {verdict}, " +
                $"at best by column {solution.Move + 1} ({solution.Nodes:N0} nodes)");
        }
    }
}
