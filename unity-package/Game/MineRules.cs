#nullable enable
using System;
using UnityEngine;

namespace Igra.Components.DeepMine
{
    /// <summary>The ids of the game's items in its database.</summary>
    public enum MineItem { Turret = 1, RepairKit, BuildKit }

    /// <summary>The numbers that balance the game.</summary>
    [Serializable]
    public sealed class MineRules
    {
        [Min(1), Tooltip("The match-3 points that earn a turret.")]
        public int pointsPerTurret = 500;

        [Min(0), Tooltip("Points.")]
        public int mineralScore = 100, enemyScore = 50, dungeonScore = 500;

        [Min(1), Tooltip("The rover's when it is whole, and what a repair kit gives back.")]
        public float energy = 100, repair = 40;

        [Min(1), Tooltip("The contact that wears a turret out.")]
        public float turretHealth = 60;

        [Min(0), Tooltip("The energy, or turret health, that each enemy drains in a second of contact.")]
        public float drain = 12;

        [Min(0), Tooltip("In units a second. Enemies gain on the rover with each dungeon, but never match it.")]
        public float roverSpeed = 7, enemySpeed = 3.2f;

        [Min(1), Tooltip("In the first dungeon. Later ones have more.")]
        public int minerals = 6, enemies = 4;

        [Min(0.1f), Tooltip("The seconds until a nest replaces a dead enemy.")]
        public float hatchSeconds = 5;
    }
}
