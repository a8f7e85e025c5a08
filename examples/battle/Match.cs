using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Igra;

namespace Battle
{
    /// <summary>
    /// Two peers over a bad link. The host starts alone, the guest joins late, and the replay is then played back.
    /// </summary>
    internal static class Match
    {
        /// <summary>Returns whether they stayed in step. It leaves both replays in a folder, if it is given one.</summary>
        public static bool Play(int seed, IPeer guest, string? folder)
        {
            using var host = new Peer(0, seed);
            for (int tick = 0; tick < Peer.JoinTick; tick++) host.Frame(Array.Empty<byte[]>());
            byte[] state = host.Save(Peer.JoinTick);
            guest.Join(state);
            Console.WriteLine($"The guest joins at tick {Peer.JoinTick}, from a save of {state.Length} bytes.");

            var (toGuest, toHost) = (new Link(2 * seed), new Link(2 * seed + 1));
            // The guest is given time to hear the host's last orders.
            for (int frame = 0, spare = 30; spare > 0 && !host.HasDiverged; frame++)
            {
                toGuest.Send(frame, host.Frame(toHost.Take(frame)));
                toHost.Send(frame, guest.Frame(toGuest.Take(frame)));
                if (host.Agreed == Peer.LastTick) spare--;
            }
            byte[] ours = host.SaveReplay(), theirs = guest.SaveReplay();
            if (folder != null)
            {
                File.WriteAllBytes(Path.Combine(folder, "host.replay"), ours);
                File.WriteAllBytes(Path.Combine(folder, "guest.replay"), theirs);
            }
            if (host.HasDiverged)
            {
                Console.WriteLine($"Desync: {host.History.Difference(guest.Save(host.Agreed))}");
                return false;
            }
            Tally tally = host.Field.Tally;
            Console.WriteLine($"In step up to tick {host.Agreed}, " +
                $"with {tally.Built} buildings placed and {tally.Razed} destroyed.");
            Console.WriteLine($"{toHost.Lost + toGuest.Lost} packets were lost. " +
                $"The host rolled back {host.Rollbacks.Sum()} times, " +
                $"{host.Rollbacks[Peer.MaxRollback]} of them by {Peer.MaxRollback} ticks.");
            return Watch(seed, theirs, from: Peer.LastTick - 250);
        }

        /// <summary>Seeks in a replay, and verifies every tick from there on.</summary>
        private static bool Watch(int seed, byte[] file, int from)
        {
            using var field = new Field(seed);
            using RollbackHistory history = field.NewHistory(1);
            using MatchReplay replay = MatchReplay.Load(file);
            int first = replay.Seek(history, from);
            StateDifference difference = default;
            for (int tick = first; tick + 1 < replay.EndTick && !difference.Found; tick++)
            {
                field.Step(replay.Inputs(tick).ToArray());
                history.Keep(tick + 1);
                difference = replay.Verify(history, tick + 1);
            }
            Console.WriteLine($"The guest's replay of {file.Length} bytes, " +
                $"from tick {first} to {replay.EndTick}: {difference}.");
            return !difference.Found;
        }

        /// <summary>One way of a link that loses a packet in five, and takes from 3 to 9 frames over the others.</summary>
        private sealed class Link
        {
            private readonly List<(int Due, byte[] Packet)> onTheWay = new List<(int, byte[])>();
            private SeededRandom random;

            public Link(int seed) => random = new SeededRandom((ulong)seed);

            public int Lost { get; private set; }

            public void Send(int frame, byte[] packet)
            {
                if (random.NextInt(0, 4) == 0) Lost++;
                else onTheWay.Add((frame + random.NextInt(3, 9), packet));
            }

            public byte[][] Take(int frame)
            {
                byte[][] due = onTheWay.Where(sent => sent.Due <= frame).Select(sent => sent.Packet).ToArray();
                onTheWay.RemoveAll(sent => sent.Due <= frame);
                return due;
            }
        }
    }
}
