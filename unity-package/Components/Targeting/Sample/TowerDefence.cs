#nullable enable
using UnityEngine;

namespace Igra.Components.Samples
{
    /// <summary>Sends pooled enemies down a road, and raises the turret's level as it scores.</summary>
    public sealed class TowerDefence : SteppedBehaviour
    {
        [Tooltip("The turret that the enemies observe.")]
        public Turret turret = null!;

        [Tooltip("Copied for each enemy.")]
        public Marcher enemy = null!;

        [Tooltip("Its children are the road's corners, in order.")]
        public Transform road = null!;

        [Min(0), Tooltip("How fast enemies come.")]
        public float enemiesPerSecond = 1.5f;

        [Min(1), Tooltip("The kills that earn a level.")]
        public int killsPerLevel = 4;

        [Tooltip("Shows the score.")]
        public Caption caption = null!;

        private PrefabPool<Marcher>? pool;
        private float due = 1;

        /// <summary>How many enemies have died.</summary>
        public int Kills { get; private set; }

        /// <summary>How many have reached the end of the road.</summary>
        public int Escapes { get; private set; }

        internal void Retire(Marcher marcher, bool wasKilled)
        {
            pool?.Release(marcher);
            if (wasKilled) Kills++;
            else Escapes++;
            turret.Level = turret.targetsAtOnce = Mathf.Min(1 + Kills / killsPerLevel, 5);
            caption.text = $"Level {turret.Level}: {Kills} killed, {Escapes} escaped. " +
                "Each level adds a target, and the enemies speed up at level 3.";
        }

        protected override void Create() => pool = Own(new PrefabPool<Marcher>(enemy));

        protected override void Advance(float seconds)
        {
            for (due += enemiesPerSecond * seconds; due >= 1; due--)
                pool!.Get(road.GetChild(0).position, Quaternion.identity).Begin(this);
        }
    }
}
