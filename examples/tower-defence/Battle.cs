using System;
using System.Runtime.InteropServices;
using System.Security.Cryptography;

namespace TowerDefence
{
    /// <summary>One frame of the game, system by system.</summary>
    internal sealed class Battle : IDisposable
    {
        private const float FrameSeconds = 1f / 30;
        private const int FramesPerBuild = 60, AttemptsPerBuild = 12;

        public Battle(Level level, ulong seed, int enemies) =>
            (Horde, Towers, Shots) = (new Horde(level, seed, enemies), new Towers(level, seed),
                new Shots(level, enemies));

        public Horde Horde { get; }

        public Towers Towers { get; }

        public Shots Shots { get; }

        public void Step(int frame, Meter meter)
        {
            meter.StartFrame();
            if (frame % FramesPerBuild == 0) Towers.Build(AttemptsPerBuild);
            meter.Lap("Building and rerouting");
            Horde.Step(FrameSeconds);
            meter.Lap("Moving the enemies");
            Towers.Watch(Horde);
            meter.Lap("Rebuilding the KD-tree");
            Towers.Choose();
            meter.Lap("Choosing targets in sight");
            Towers.Fire(frame, Horde, Shots);
            Shots.Fly(FrameSeconds);
            meter.Lap("Aiming and flying shots");
            Shots.Hit(Horde);
            meter.Lap("Hits, by the pair query");
            meter.EndFrame();
        }

        public ulong Hash()
        {
            using var hash = IncrementalHash.CreateHash(HashAlgorithmName.SHA256);
            hash.AppendData(MemoryMarshal.AsBytes(Horde.Positions.AsSpan()));
            hash.AppendData(MemoryMarshal.AsBytes(Horde.Health.AsSpan()));
            hash.AppendData(MemoryMarshal.AsBytes(Igra.ListSpans.AsSpan(Shots.Flying)));
            return BitConverter.ToUInt64(hash.GetHashAndReset(), 0);
        }

        public void Dispose()
        {
            Towers.Dispose();
            Horde.Dispose();
        }
    }
}
