#nullable enable
using UnityEngine;

namespace Igra.Components.Samples
{
    /// <summary>
    /// An enemy that follows the road. It observes the turret, and hurries once that reaches level 3.
    /// </summary>
    [RequireComponent(typeof(Targetable)), RequireComponent(typeof(SimpleShape))]
    public sealed class Marcher : MonoBehaviour
    {
        [Min(0), Tooltip("In units a second, before it hurries.")]
        public float speed = 2;

        private TowerDefence? game;
        private int corner;

        /// <summary>Whether it goes at twice its speed.</summary>
        public bool IsHurrying { get; private set; }

        internal void Begin(TowerDefence owner)
        {
            if (game == null)
            {
                owner.turret.LevelChanged.Subscribe(this, Notice);
                GetComponent<Targetable>().Killed += _ => owner.Retire(this, wasKilled: true);
            }
            (game, corner) = (owner, 1);
            GetComponent<Targetable>().Revive();
            Notice(owner.turret.Level);
        }

        private void Notice(int level)
        {
            IsHurrying = level >= 3;
            GetComponent<SimpleShape>().Color = IsHurrying ? new Color(1, 0.25f, 0.25f) : new Color(1, 0.75f, 0.3f);
        }

        private void Update()
        {
            if (game == null) return;
            Vector3 goal = game.road.GetChild(corner).position;
            transform.position =
                Vector3.MoveTowards(transform.position, goal, (IsHurrying ? 2 : 1) * speed * Time.deltaTime);
            if (transform.position == goal && ++corner == game.road.childCount) game.Retire(this, wasKilled: false);
        }
    }
}
