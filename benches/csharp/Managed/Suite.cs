using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Linq;

namespace Igra.Benchmarks
{
    /// <summary>Times Igra and plain C# in turns, and prints a row of the table.</summary>
    internal sealed class Suite
    {
        public static readonly bool IsOnMono = Type.GetType("Mono.Runtime") != null;

        private const int RoundsForQuartiles = 11;

        /// <summary>.NET optimises a method only in the background, in steps that each wait for a quiet 100 ms.</summary>
        private static readonly TimeSpan WarmUp = TimeSpan.FromSeconds(1);

        private readonly string filter;

        public Suite(string filter)
        {
            this.filter = filter;
            IgraLibrary.SetThreadCount(1);
            Console.WriteLine("| Work | Peer | Igra | Peer's time | Ratio (quartiles) | Target |");
            Console.WriteLine("|---|---|--:|--:|--:|--:|");
        }

        public static void Require(bool agree, string what)
        {
            if (!agree) throw new InvalidOperationException($"The two sides disagree on {what}.");
        }

        public static double Seconds(Action work)
        {
            long start = Stopwatch.GetTimestamp();
            work();
            return (double)(Stopwatch.GetTimestamp() - start) / Stopwatch.Frequency;
        }

        /// <summary>Interpolated between the two nearest values.</summary>
        public static double Percentile(IEnumerable<double> values, int percent)
        {
            double[] sorted = values.OrderBy(value => value).ToArray();
            double place = (sorted.Length - 1) * percent / 100.0, low = sorted[(int)place];
            return low + (sorted[(int)Math.Ceiling(place)] - low) * (place % 1);
        }

        public static string Duration(double seconds) =>
            seconds >= 1e-3 ? $"{Figure(seconds * 1e3)} ms"
            : seconds >= 1e-6 ? $"{Figure(seconds * 1e6)} µs" : $"{Figure(seconds * 1e9)} ns";

        public bool Wants(string name) => OnThisRuntime(name).Contains(filter);

        public void Race(string name, long items, double target, Action igra, Action plain, int rounds = 21) =>
            Race(name, target, () => (Seconds(igra) / items, Seconds(plain) / items), rounds);

        /// <summary>As many rounds again come first, and more until the runtime has had time to optimise.</summary>
        public void Race(string name, double target, Func<(double Igra, double Plain)> round, int rounds = 21,
            string peer = "plain C#")
        {
            if (!Wants(name)) return;
            var clock = Stopwatch.StartNew();
            for (int done = 0; done < rounds || clock.Elapsed < WarmUp; done++) round();
            Report(name, target, Enumerable.Range(0, rounds).Select(_ => round()).ToArray(), peer);
        }

        public static void Report(string name, double target, (double Igra, double Plain)[] times, string peer)
        {
            double Ratio(int percent) => Percentile(times.Select(time => time.Plain / time.Igra), percent);
            string verdict = target == 0 ? "" : Ratio(50) >= target ? $"{target}×" : $"{target}× **missed**";
            string spread = times.Length < RoundsForQuartiles
                ? $"{times.Length} rounds"
                : $"{Figure(Ratio(25))}–{Figure(Ratio(75))}";
            Console.WriteLine($"| {OnThisRuntime(name)} | {peer} | " +
                $"{Duration(Percentile(times.Select(time => time.Igra), 50))} | " +
                $"{Duration(Percentile(times.Select(time => time.Plain), 50))} | " +
                $"{Figure(Ratio(50))}× ({spread}) | {verdict} |");
        }

        private static string OnThisRuntime(string name) => $"{name}, on {(IsOnMono ? "Mono" : ".NET")}";

        private static string Figure(double value) => value.ToString(value < 10 ? "0.00" : value < 100 ? "0.0" : "0");
    }
}
