using System.Collections.Generic;
using System.Numerics;
using Igra;

namespace Battle
{
    internal sealed record Kind(char Letter, float Radius, float Speed, float Mass, int Health, int Damage, float Knock)
    {
        public static readonly Kind Soldier = new('s', 0.35f, 3.5f, 1, 30, 5, 0);
        public static readonly Kind Rider = new('r', 0.6f, 6, 6, 80, 10, 3);
        public static readonly Kind Giant = new('g', 1.2f, 3, 40, 500, 25, 9);
    }

    internal sealed class Unit
    {
        public Unit(int id, Kind kind, int team) => (Id, Kind, Team, Health) = (id, kind, team, kind.Health);

        public int Id { get; }
        public Kind Kind { get; }
        public int Team { get; }
        public int Health { get; set; }
        public Unit? Foe { get; set; }
    }

    internal sealed class Squad
    {
        public List<Unit> Units { get; } = new();

        /// <summary>What it was last sent against, or null once a fight has broken that order.</summary>
        public Building? Objective { get; set; }
        public bool IsStorming { get; set; }
    }

    internal sealed class Building
    {
        public const int Side = 6;

        public Building(int team, Cell corner) => (Team, Corner) = (team, corner);

        public int Team { get; }
        public Cell Corner { get; }
        public int Health { get; set; } = 3000;
        public Vector3 Middle => new(Corner.X + Side / 2f, 0, Corner.Y + Side / 2f);
        public Aabb Bounds => new(new Vector3(Corner.X, 0, Corner.Y), new Vector3(Corner.X + Side, 4, Corner.Y + Side));
    }
}
