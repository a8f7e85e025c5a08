using System;
using System.Diagnostics;
using System.Linq;

namespace TowerDefence
{
    /// <summary>Times each system in the latest frames, and counts the garbage. It makes none itself.</summary>
    internal sealed class Meter
    {
        /// <summary>The first frames compile code and grow buffers, and are left out.</summary>
        private const int WarmUpFrames = 30;
        private const int MostSystems = 8;

        private readonly string[] names = new string[MostSystems];
        private readonly long[][] ticks;
        private int frame, system;
        private long lapStart, bytesAtStart;

        public Meter(int frames) => ticks = Enumerable.Range(0, frames).Select(_ => new long[MostSystems]).ToArray();

        public long Garbage { get; private set; }

        public void StartFrame() =>
            (system, bytesAtStart, lapStart) = (0, GC.GetAllocatedBytesForCurrentThread(), Stopwatch.GetTimestamp());

        public void Lap(string name)
        {
            long now = Stopwatch.GetTimestamp();
            (names[system], ticks[frame % ticks.Length][system], lapStart) = (name, now - lapStart, now);
            system++;
        }

        public void EndFrame()
        {
            if (frame++ >= WarmUpFrames) Garbage += GC.GetAllocatedBytesForCurrentThread() - bytesAtStart;
        }

        public void Report()
        {
            Console.WriteLine($"{"Milliseconds per frame",-28}{"mean",9}{"median",9}{"99th",9}");
            foreach (int index in Enumerable.Range(0, system)) Report(names[index], laps => laps[index]);
            Report("Whole frame", laps => laps.Sum());
            Console.WriteLine($"\nGarbage: {(double)Garbage / (frame - WarmUpFrames):0.##} bytes per frame");
        }

        private void Report(string name, Func<long[], long> select)
        {
            double[] times = ticks.Skip(WarmUpFrames).Select(laps => select(laps) * 1e3 / Stopwatch.Frequency)
                .OrderBy(time => time).ToArray();
            Console.WriteLine($"{name,-28}{times.Average(),9:0.000}{times[times.Length / 2],9:0.000}{times[times.Length * 99 / 100],9:0.000}");
        }
    }
}
