using System;
using System.Linq;
using System.Numerics;
using TowerDefence;

namespace Igra.Benchmarks
{
    /// <summary>Whole frames of the demo.</summary>
    internal static class Frames
    {
        private const int FramesInStep = 5, FramesPerRound = 60, WarmUpRounds = 17, Rounds = 11;

        public static void Run(Suite suite)
        {
            AgainstPlainCSharp(suite, "A frame of the demo, 5,000 enemies");
            if (Suite.IsOnMono) return;
            foreach (int enemies in new[] { 1000, 10_000, 100_000 }) Percentiles(suite, enemies);
            OnTwoThreads(suite, "A frame of the demo, 100,000 enemies, on two threads");
        }

        /// <summary>Two games play the same frames, and must end alike.</summary>
        private static void OnTwoThreads(Suite suite, string name)
        {
            const int framesPerRound = 8, rounds = 15;
            if (!suite.Wants(name)) return;
            using Level firstLevel = Level.Dungeon(1), secondLevel = Level.Dungeon(1);
            using Battle shared = new Battle(firstLevel, 1, 100_000), alone = new Battle(secondLevel, 1, 100_000);
            var meter = new Meter(framesPerRound);
            int round = 0;
            double PlayOn(int threads, Battle battle)
            {
                IgraLibrary.SetThreadCount(threads);
                return Suite.Seconds(() =>
                {
                    for (int frame = 0; frame < framesPerRound; frame++) battle.Step(round * framesPerRound + frame, meter);
                }) / framesPerRound;
            }
            suite.Race(name, 1.8, () =>
            {
                (double, double) times = (PlayOn(2, shared), PlayOn(1, alone));
                round++;
                return times;
            }, rounds, "Igra on one thread");
            Suite.Require(shared.Hash() == alone.Hash(), "the state after two threads and one");
        }

        private static void AgainstPlainCSharp(Suite suite, string name)
        {
            if (!suite.Wants(name)) return;
            using Level level = Level.Dungeon(1);
            using var battle = new Battle(level, 1, 5000);
            var meter = new Meter(FramesInStep + (WarmUpRounds + Rounds) * FramesPerRound);
            battle.Towers.Build(attempts: 10_000);
            // A step of no time moves enemies out of the new towers.
            battle.Horde.Step(0);
            var plain = new PlainBattle(level, battle);
            Action<int> step = frame => battle.Step(frame, meter);

            for (int frame = 1; frame <= FramesInStep; frame++)
            {
                step(frame);
                plain.Step(frame);
            }
            int together = plain.Horde.Enemies.Count(enemy =>
                Vector3.Distance(new Vector3(enemy.X, 0, enemy.Y), battle.Horde.Positions[enemy.Id]) < 0.001f);
            RequireClose(battle.Horde.Positions.Length, together, 0.02, "where the enemies first go");
            RequireClose(battle.Shots.Fired, plain.Fired, 0.01, "the first shots");

            for (int round = 0; round < WarmUpRounds; round++)
            {
                Play(step);
                Play(plain.Step);
            }
            var times = Enumerable.Range(0, Rounds).Select(_ => (Play(step), Play(plain.Step))).ToArray();
            // Rounding and respawning have long since parted the two crowds, so only totals can be compared.
            RequireClose(battle.Shots.Fired, plain.Fired, 0.04, "how many shots are fired");
            RequireClose(battle.Horde.Killed, plain.Killed, 0.04, "how many enemies fall");
            RequireClose(battle.Horde.Velocities.Sum(velocity => velocity.Length()),
                plain.Horde.Enemies.Sum(enemy => new Vector2(enemy.SpeedX, enemy.SpeedY).Length()),
                0.05, "their speed");
            Suite.Require(meter.Garbage == 0, $"garbage ({meter.Garbage} bytes)");
            Suite.Report(name, Suite.IsOnMono ? 10 : 3, times, "plain C#");
        }

        private static void RequireClose(double igra, double plain, double tolerance, string what) =>
            Suite.Require(Math.Abs(plain - igra) < tolerance * igra, $"{what} ({igra:0} and {plain:0})");

        /// <summary>Plays a round, and returns the seconds a frame.</summary>
        private static double Play(Action<int> step) => Suite.Seconds(() =>
        {
            for (int frame = 0; frame < FramesPerRound; frame++) step(frame);
        }) / FramesPerRound;

        private static void Percentiles(Suite suite, int enemies)
        {
            const int frames = 330, warmUp = 30;
            string name = $"A frame of the demo, {enemies:N0} enemies: median and 99th percentile";
            if (!suite.Wants(name)) return;
            using Level level = Level.Dungeon(1);
            using var battle = new Battle(level, 1, enemies);
            var meter = new Meter(frames);
            double[] times = Enumerable.Range(0, frames).Select(frame => Suite.Seconds(() => battle.Step(frame, meter)))
                .ToArray().Skip(warmUp).ToArray();
            Console.WriteLine($"| {name} | | {Suite.Duration(Suite.Percentile(times, 50))}, " +
                $"{Suite.Duration(Suite.Percentile(times, 99))} | | | |");
        }
    }
}
