using System;
using System.Linq;
using TowerDefence;

namespace Igra.Benchmarks
{
    /// <summary>Whole frames of the demo.</summary>
    internal static class Frames
    {
        private const int BuildingFrames = 900, FramesPerRound = 60, Rounds = 5;

        public static void Run(Suite suite)
        {
            AgainstPlainCSharp(suite, "A frame of the demo, 5,000 enemies");
            if (Suite.IsOnMono) return;
            foreach (int enemies in new[] { 1000, 10_000, 100_000 }) Percentiles(suite, enemies);
        }

        private static void AgainstPlainCSharp(Suite suite, string name)
        {
            if (!suite.Wants(name)) return;
            using Level level = Level.Dungeon(1);
            using var battle = new Battle(level, 1, 5000);
            var meter = new Meter(BuildingFrames + 2 * Rounds * FramesPerRound);
            for (int frame = 0; frame < BuildingFrames; frame++) battle.Step(frame, meter);
            var (plain, killedBefore) = (new PlainBattle(level, battle), battle.Horde.Killed);
            suite.Race(name, FramesPerRound, Suite.IsOnMono ? 10 : 3, () => Play(frame => battle.Step(frame, meter)),
                () => Play(plain.Step), Rounds);
            // The two crowds steer differently and part ways at once, so only their totals can be compared.
            double share = (double)plain.Killed / (battle.Horde.Killed - killedBefore);
            Suite.Require(share > 0.7 && share < 1.4, $"how many enemies fall ({share:0.00})");
        }

        private static void Play(Action<int> step)
        {
            for (int frame = 0; frame < FramesPerRound; frame++) step(frame);
        }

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
