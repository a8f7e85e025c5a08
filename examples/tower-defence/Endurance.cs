using System;
using Igra;

namespace TowerDefence
{
    /// <summary>Plays for hours of game time, and checks that the memory levels off.</summary>
    internal static class Endurance
    {
        private const int EarlyFrames = 1000, Enemies = 200;
        /// <summary>Room for buffers that meet a new peak. One small leak in a hundred frames is more than this.</summary>
        private const long MostGrowth = 96 * 1024;

        /// <summary>Each agent keeps the room of its longest path, so Igra's memory takes a while to stop growing.</summary>
        public static bool Holds(int frames)
        {
            using Level level = Level.Dungeon(seed: 1);
            using var battle = new Battle(level, seed: 1, Enemies);
            var meter = new Meter(EarlyFrames);
            (long Native, long Managed, long Objects) early = Memory(), half = early;
            for (int frame = 0; frame < frames; frame++)
            {
                if (frame == EarlyFrames) early = Memory();
                if (frame == frames / 2) half = Memory();
                battle.Step(frame, meter);
            }
            (long Native, long Managed, long Objects) late = Memory();
            Console.WriteLine($"Native bytes, managed bytes and objects: {early} after {EarlyFrames:N0} frames, " +
                $"{half} half way, and {late} after {frames:N0}; {battle.Horde.Killed:N0} enemies fell");
            return late.Objects == early.Objects && late.Managed <= early.Managed + MostGrowth &&
                late.Native <= half.Native + MostGrowth && late.Native <= early.Native * 5 / 4;
        }

        private static (long, long, long) Memory() =>
            ((long)IgraLibrary.AllocatedBytes, GC.GetTotalMemory(forceFullCollection: true), IgraLibrary.LiveObjects);
    }
}
