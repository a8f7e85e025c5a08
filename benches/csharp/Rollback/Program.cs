using System;
using System.Linq;
using Battle;

namespace Igra.Benchmarks
{
    /// <summary>
    /// What a history of the battle costs, over its first minute: the march, the melee and the first siege.
    /// </summary>
    internal static class Program
    {
        private const int Ticks = 1200, Length = 60, Depth = 8, Rounds = 20;

        private static readonly byte[] NoOrders = new byte[Field.InputBytes];

        private static void Main(string[] arguments)
        {
            var suite = new Suite(arguments.FirstOrDefault() ?? "");
            Time(suite, "Keep and hash a tick of the battle", 2,
                (history, tick) => Suite.Seconds(() => history.Keep(tick)));
            Time(suite, $"Roll it back by {Depth} ticks", 0, (history, tick) =>
            {
                ulong hash = history.Keep(tick);
                double seconds = Suite.Seconds(() => history.RollBack(Math.Max(1, tick - Depth)));
                history.RollBack(tick);
                Suite.Require(!history.Compare(tick).Found && history.Hash(tick) == hash, "a tick that was rolled back to");
                return seconds;
            });
            if (!Suite.IsOnMono) Memory(suite, $"A history of {Length} ticks over the live objects' memory, at its most");
        }

        /// <summary>A round is three seconds of the battle. It is played twice, and the first time warms up.</summary>
        private static void Time(Suite suite, string name, double target, Func<RollbackHistory, int, double> work)
        {
            if (!suite.Wants(name)) return;
            using Field warmUp = new Field(1), timed = new Field(1);
            using RollbackHistory first = warmUp.NewHistory(Length), second = timed.NewHistory(Length);
            (double, double) Round()
            {
                (Field field, RollbackHistory history) = warmUp.Tally.Steps < Ticks ? (warmUp, first) : (timed, second);
                (double own, double step) = (0, 0);
                for (int tick = 0; tick < Ticks / Rounds; tick++)
                {
                    field.Decide(NoOrders);
                    step += Suite.Seconds(field.March);
                    field.Locate();
                    own += work(history, field.Tally.Steps);
                }
                return (own * Rounds / Ticks, step * Rounds / Ticks);
            }
            var times = Enumerable.Range(0, 2 * Rounds).Select(_ => Round()).ToArray();
            Suite.Report(name, target, times.Skip(Rounds).ToArray(), "the crowd's step");
        }

        private static void Memory(Suite suite, string name)
        {
            if (!suite.Wants(name)) return;
            long[] live = Held(keeps: false), all = Held(keeps: true);
            (double ratio, long bytes) = live.Zip(all, (own, both) => ((both - own) / (double)own, both - own)).Max();
            string verdict = ratio > 4 ? "≤ 4 **missed**" : "≤ 4";
            Console.WriteLine($"| {name} | | {ratio:0.00} ({bytes / 1e6:0.00} MB) | | | {verdict} |");
        }

        /// <summary>The native bytes after each round, without scratch memory.</summary>
        private static long[] Held(bool keeps)
        {
            IgraLibrary.Shutdown();
            long before = IgraLibrary.AllocatedBytes;
            using var field = new Field(1);
            using RollbackHistory history = field.NewHistory(Length);
            return Enumerable.Range(0, Rounds).Select(_ =>
            {
                for (int tick = 0; tick < Ticks / Rounds; tick++)
                {
                    field.Step(NoOrders);
                    if (keeps) history.Keep(field.Tally.Steps);
                }
                IgraLibrary.Shutdown();
                return IgraLibrary.AllocatedBytes - before;
            }).ToArray();
        }
    }
}
