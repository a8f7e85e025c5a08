using System;
using System.Collections.Generic;
using System.IO;
using Igra;

namespace Battle
{
    /// <summary>What the match needs of a player's machine, in this process or in another.</summary>
    internal interface IPeer : IDisposable
    {
        void Join(byte[] state);

        /// <summary>Takes the packets that have arrived, plays on if it may, and returns the packet to send.</summary>
        byte[] Frame(IReadOnlyList<byte[]> packets);

        byte[] Save(int tick);

        byte[] SaveReplay();
    }

    /// <summary>
    /// One player, with rollback. It guesses that the other gives no order, and plays again from the first wrong guess.
    /// Each packet repeats all that has not been acknowledged, so any of them may be lost or late.
    /// </summary>
    internal sealed class Peer : IPeer
    {
        public const int JoinTick = 100, LastTick = 1200, MaxRollback = 8;

        private readonly int player, seed, faultTick;
        private readonly MatchReplay replay = new MatchReplay(keyframeInterval: 100);
        private readonly byte[][] inputs = new byte[LastTick][];
        private readonly ulong[] hashes = new ulong[LastTick];

        // The ticks before each have been played, have the other's orders, and are final.
        private int tick, heard = JoinTick, confirmed;

        // How far the other has this one's orders and hashes.
        private int ordersTaken = JoinTick, hashesTaken = JoinTick;

        public Peer(int player, int seed, int faultTick = -1)
        {
            (this.player, this.seed, this.faultTick, Field) = (player, seed, faultTick, new Field(seed));
            for (int at = 0; at < LastTick; at++) inputs[at] = new byte[Field.InputBytes];
            History = Field.NewHistory(60);
            History.Keep(0);
        }

        public Field Field { get; }
        public RollbackHistory History { get; }

        /// <summary>The first tick whose hash has not been found equal to the other's.</summary>
        public int Agreed { get; private set; } = JoinTick;
        public bool HasDiverged { get; private set; }

        /// <summary>How many rollbacks there have been of each depth.</summary>
        public int[] Rollbacks { get; } = new int[MaxRollback + 1];

        public void Join(byte[] state) => tick = confirmed = History.Load(state);

        public byte[] Frame(IReadOnlyList<byte[]> packets)
        {
            int firstWrong = tick;
            foreach (byte[] packet in packets) firstWrong = Math.Min(firstWrong, Receive(packet));
            if (firstWrong < tick)
            {
                Rollbacks[tick - firstWrong]++;
                History.RollBack(firstWrong);
                for (int again = firstWrong; again < tick; again++) Play(again);
            }
            if (tick < Math.Min(LastTick, heard + MaxRollback))
            {
                GiveOrder();
                Play(tick++);
            }
            for (; confirmed < Math.Min(heard, tick); confirmed++)
            {
                hashes[confirmed] = History.Hash(confirmed);
                replay.Record(History, confirmed, inputs[confirmed]);
            }
            return Send();
        }

        public byte[] Save(int at) => History.Save(at);

        public byte[] SaveReplay() => replay.Save();

        public void Dispose()
        {
            replay.Dispose();
            History.Dispose();
            Field.Dispose();
        }

        private void Play(int from)
        {
            Field.Step(inputs[from]);
            if (from + 1 == faultTick) Field.Spoil();
            History.Keep(from + 1);
        }

        /// <summary>Now and then, the player puts a tower beyond the ridge, in the way of the other army.</summary>
        private void GiveOrder()
        {
            var random = new SeededRandom((ulong)((seed * LastTick + tick) * 2 + player));
            if (random.NextInt(0, 5) != 0) return;
            inputs[tick][2 * player] = (byte)(random.NextInt(50, 74) + 35 * (1 - player));
            inputs[tick][2 * player + 1] = (byte)random.NextInt(4, Field.Height - 4);
        }

        private byte[] Send()
        {
            var bytes = new MemoryStream();
            using var packet = new BinaryWriter(bytes);
            foreach (int number in new[] { heard, Agreed, ordersTaken, tick, hashesTaken, confirmed }) packet.Write(number);
            for (int at = ordersTaken; at < tick; at++) packet.Write(inputs[at], 2 * player, 2);
            for (int at = hashesTaken; at < confirmed; at++) packet.Write(hashes[at]);
            return bytes.ToArray();
        }

        /// <summary>Returns the first tick for which it has guessed wrong.</summary>
        private int Receive(byte[] bytes)
        {
            using var packet = new BinaryReader(new MemoryStream(bytes));
            (ordersTaken, hashesTaken) =
                (Math.Max(ordersTaken, packet.ReadInt32()), Math.Max(hashesTaken, packet.ReadInt32()));
            (int firstOrder, int ordersEnd) = (packet.ReadInt32(), packet.ReadInt32());
            (int firstHash, int hashesEnd, int firstWrong) = (packet.ReadInt32(), packet.ReadInt32(), int.MaxValue);
            for (int at = firstOrder; at < ordersEnd; at++)
            {
                byte[] order = packet.ReadBytes(2);
                if (at != heard) continue;
                order.CopyTo(inputs[heard++], 2 * (1 - player));
                if (order[0] != 0) firstWrong = Math.Min(firstWrong, at);
            }
            for (int at = firstHash; at < Math.Min(hashesEnd, confirmed); at++)
            {
                ulong theirs = packet.ReadUInt64();
                if (at != Agreed) continue;
                if (theirs == hashes[at]) Agreed++;
                else HasDiverged = true;
            }
            return firstWrong;
        }
    }
}
