using System;
using System.Runtime.InteropServices;
using Igra;

namespace TowerDefence
{
    /// <summary>Plays for hours of game time, and compares the memory at the end with that near the start.</summary>
    internal static class Endurance
    {
        private const int EarlyFrames = 1000, Enemies = 200;
        /// <summary>Room for buffers that meet a new peak. One small leak in a hundred frames is several times this.</summary>
        private const long MostGrowth = 64 * 1024;

        /// <summary>Says whether the memory stayed level. It reads the native heap from glibc.</summary>
        public static bool Holds(int frames)
        {
            using Level level = Level.Dungeon(seed: 1);
            using var battle = new Battle(level, seed: 1, Enemies);
            var meter = new Meter(EarlyFrames);
            (long Native, long Managed, long Objects) early = Memory();
            for (int frame = 0; frame < frames; frame++)
            {
                if (frame == EarlyFrames) early = Memory();
                battle.Step(frame, meter);
            }
            (long Native, long Managed, long Objects) late = Memory();
            Console.WriteLine($"Native bytes, managed bytes and objects: {early} after {EarlyFrames:N0} frames, " +
                $"and {late} after {frames:N0}; {battle.Horde.Killed:N0} enemies fell");
            return late.Objects == early.Objects && late.Native + late.Managed <= early.Native + early.Managed + MostGrowth;
        }

        private static (long, long, long) Memory()
        {
            long managed = GC.GetTotalMemory(forceFullCollection: true);
            HeapInfo heap = mallinfo2();
            return (heap.MappedBytes + heap.UsedBytes, managed, IgraLibrary.LiveObjects);
        }

        [DllImport("libc")]
        private static extern HeapInfo mallinfo2();

        [StructLayout(LayoutKind.Explicit, Size = 80)]
        private struct HeapInfo
        {
            [FieldOffset(32)] public long MappedBytes;
            [FieldOffset(56)] public long UsedBytes;
        }
    }
}
