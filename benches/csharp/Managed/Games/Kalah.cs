using System;
using System.Collections.Generic;

namespace Igra.Benchmarks
{
    /// <summary>The manual's Kalah, on arrays. It has no hash, and its own order of moves is a good one.</summary>
    internal sealed class Kalah : IGameRules
    {
        private const int Pits = 14;

        /// <summary>One board after another. Each player has six pits and then a store.</summary>
        private readonly byte[] boards = new byte[Pits * 128];
        private int now, player;

        public Kalah()
        {
            for (int pit = 0; pit < Pits; pit++) boards[pit] = (byte)(pit % 7 == 6 ? 0 : 4);
        }

        public int Turn => IsEmpty(now) || IsEmpty(now + 7) ? Game.Over : player;

        public void GetLegalMoves(List<int> moves)
        {
            for (int pit = 7 * player + 5; pit >= 7 * player; pit--)
            {
                if (boards[now + pit] > 0) moves.Add(pit);
            }
        }

        public void Play(int pit)
        {
            Buffer.BlockCopy(boards, now, boards, now + Pits, Pits);
            now += Pits;
            int store = 7 * player + 6, otherStore = 13 - 7 * player, hand = boards[now + pit];
            for (boards[now + pit] = 0; hand > 0; hand--)
            {
                if (++pit == otherStore) pit++;
                if (pit >= Pits) pit = 0;
                boards[now + pit]++;
            }
            if (pit == store) return;
            if (pit < store && pit >= store - 6 && boards[now + pit] == 1 && boards[now + 12 - pit] > 0)
            {
                boards[now + store] += (byte)(1 + boards[now + 12 - pit]);
                boards[now + pit] = boards[now + 12 - pit] = 0;
            }
            player = 1 - player;
        }

        public void Undo(int pit) => (now, player) = (now - Pits, pit / 7);

        public int Score(int of)
        {
            int own = now + 7 * of, other = now + 7 - 7 * of, lead = boards[own + 6] - boards[other + 6];
            if (Turn != Game.Over) return lead;
            for (int pit = 0; pit < 6; pit++) lead += boards[own + pit] - boards[other + pit];
            return Math.Sign(lead) * Game.Win;
        }

        private bool IsEmpty(int first)
        {
            for (int pit = first; pit < first + 6; pit++)
            {
                if (boards[pit] > 0) return false;
            }
            return true;
        }
    }
}
