#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Events;

namespace Igra.Components
{
    /// <summary>Fires pooled, homing shots at the nearest target of another team, or at the nearest few.</summary>
    [AddComponentMenu("Igra/Turret"), Manual("unity")]
    public sealed class Turret : MonoBehaviour, IHasHandles
    {
        [Tooltip("Empty uses the scene's, which is added if there is none.")]
        public TargetingSystem? system;

        [Range(0, 31), Tooltip("It shoots every team but this.")]
        public int team;

        [Min(0), Tooltip("How far it sees.")]
        public float range = 6;

        [Range(1, 32), Tooltip("How many of the nearest targets each volley goes to.")]
        public int targetsAtOnce = 1;

        [Min(0), Tooltip("Volleys a second.")]
        public float fireRate = 2;

        [Min(0), Tooltip("Of each shot.")]
        public float damage = 1;

        [Min(0.01f), Tooltip("In units a second.")]
        public float shotSpeed = 14;

        [Tooltip("Copied for each shot, through a pool. Empty makes shots invisible.")]
        public Transform? shotPrefab;

        [Tooltip("Turns to face the nearest target, and shots start there. May be empty.")]
        public Transform? head;

        [Tooltip("The layers that hide targets; leave out the targets' own. Any layer here needs a Scene World.")]
        public LayerMask blockedBy;

        [SerializeField, Min(1), Tooltip("What a level brings is up to its observers.")]
        private int level = 1;

        [Tooltip("It has fired at a target.")]
        public UnityEvent<Targetable> onFired = new UnityEvent<Targetable>();

        [Tooltip("With the new level.")]
        public UnityEvent<int> onLevelChanged = new UnityEvent<int>();

        private float readiness = 1;

        /// <summary>It has fired at a target.</summary>
        public event Action<Targetable>? Fired;

        /// <summary>Tells its observers each new level. They drop off when they are destroyed.</summary>
        public EventChannel<int> LevelChanged { get; } = new EventChannel<int>();

        /// <summary>Its nearest target at the last step, or null.</summary>
        public Targetable? Target { get; private set; }

        /// <summary>Setting it tells the observers.</summary>
        public int Level
        {
            get => level;
            set
            {
                if (value == level) return;
                level = value;
                LevelChanged.Raise(value);
                onLevelChanged.Invoke(value);
            }
        }

        internal Vector3 Muzzle => (head != null ? head : transform).position;

        void IHasHandles.ShowHandles(ISceneHandles handles) => handles.Range(Muzzle, ref range);

        internal void Advance(float seconds, List<Targetable> targets)
        {
            Target = targets.Count > 0 ? targets[0] : null;
            readiness += fireRate * seconds;
            if (Target is null)
            {
                readiness = Mathf.Min(readiness, 1);
                return;
            }
            if (head != null) head.rotation = Shots.Facing(Target.AimPoint - Muzzle, system!.is2D, head.rotation);
            for (; readiness >= 1 && seconds > 0 && fireRate > 0; readiness--)
            {
                // A handler may destroy this turret.
                for (int i = 0; i < targets.Count && this != null; i++) Fire(targets[i]);
            }
        }

        private void Fire(Targetable target)
        {
            if (!target.IsInPlay) return;
            var shot = new Shot
            {
                prefab = shotPrefab,
                target = target,
                position = Muzzle,
                goal = target.AimPoint,
                speed = shotSpeed,
                damage = damage,
            };
            system!.Shots.Add(shot, system.is2D);
            Fired?.Invoke(target);
            onFired.Invoke(target);
        }

        private void OnEnable()
        {
            if (system == null) system = Hierarchy.FindOrAdd<TargetingSystem>(this);
            system.Turrets.Add(this);
        }

        private void OnDisable()
        {
            if (system != null) system.Turrets.Remove(this);
        }

        private void OnDrawGizmosSelected()
        {
            Gizmos.color = Color.yellow;
            Gizmos.DrawWireSphere(Muzzle, range);
            if (Target != null) Gizmos.DrawLine(Muzzle, Target.AimPoint);
        }
    }
}
