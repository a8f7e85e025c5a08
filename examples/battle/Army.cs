using System.Numerics;
using Igra;

namespace Battle
{
    internal sealed class Kind
    {
        public static readonly Kind Soldier = new Kind('s', 35, 3.5f, 1, 30, 5, 0);
        public static readonly Kind Rider = new Kind('r', 60, 6, 6, 80, 10, 3);
        public static readonly Kind Giant = new Kind('g', 120, 3, 40, 500, 25, 9);

        private Kind(char letter, int radius, float speed, float mass, int health, int damage, int knock) =>
            (Letter, Radius, Speed, Mass, Health, Damage, Knock) = (letter, radius, speed, mass, health, damage, knock);

        public char Letter { get; }

        /// <summary>In hundredths.</summary>
        public int Radius { get; }
        public float Speed { get; }
        public float Mass { get; }
        public int Health { get; }
        public int Damage { get; }
        public int Knock { get; }
    }

    // All that changes is in these structs. They hold indices and not references, so that a history can keep them.

    internal struct Unit
    {
        public int Health;

        /// <summary>An id, or -1.</summary>
        public int Foe;
        public Cell Cell;
    }

    internal struct Squad
    {
        /// <summary>The building that it was last sent against, or -1 once a fight has broken that order.</summary>
        public int Objective;

        /// <summary>How many turns it has stormed that for.</summary>
        public int Storming;
    }

    internal struct Building
    {
        /// <summary>One that is not above 0 has fallen, or was never built.</summary>
        public int Health;
        public int Team, Side;
        public Cell Corner;

        public Cell Middle => new Cell(Corner.X + Side / 2, Corner.Y + Side / 2);
        public Aabb Bounds =>
            new Aabb(new Vector3(Corner.X, 0, Corner.Y), new Vector3(Corner.X + Side, 4, Corner.Y + Side));
    }

    internal struct Tally
    {
        public int Steps, Built, Razed;
    }
}
