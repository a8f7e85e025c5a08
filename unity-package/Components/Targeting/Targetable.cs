#nullable enable
using System;
using UnityEngine;
using UnityEngine.Events;

namespace Igra.Components
{
    /// <summary>What becomes of a target's object when it dies.</summary>
    public enum WhenKilled { Destroy, Deactivate, Stay }

    /// <summary>Something for the turrets of other teams to shoot. It is registered while it is enabled.</summary>
    [AddComponentMenu("Igra/Targetable"), DisallowMultipleComponent, Manual("unity")]
    public sealed class Targetable : MonoBehaviour
    {
        [Tooltip("Empty uses the scene's, which is added if there is none.")]
        public TargetingSystem? system;

        [Range(0, 31), Tooltip("Turrets shoot every team but their own.")]
        public int team = 1;

        [Min(0), Tooltip("The damage that kills it. One that is enabled again after dying is whole again.")]
        public float maxHealth = 3;

        [Tooltip("Where shots strike, from the object's position.")]
        public Vector3 aimOffset;

        [Tooltip("Choose Stay for an object that you return to a pool.")]
        public WhenKilled whenKilled;

        [Tooltip("With the amount of damage.")]
        public UnityEvent<float> onDamaged = new UnityEvent<float>();

        [Tooltip("Its health has run out.")]
        public UnityEvent onKilled = new UnityEvent();

        private float damageTaken;
        private bool isDead, isRegistered;

        /// <summary>With the amount of damage.</summary>
        public event Action<Targetable, float>? Damaged;

        /// <summary>Its health has run out.</summary>
        public event Action<Targetable>? Killed;

        /// <summary>What it has left.</summary>
        public float Health => Mathf.Max(maxHealth - damageTaken, 0);

        /// <summary>Whether it is enabled and alive.</summary>
        public bool IsInPlay => isRegistered && !isDead;

        /// <summary>Where shots strike.</summary>
        public Vector3 AimPoint => transform.position + aimOffset;

        /// <summary>Counts up each time that it is enabled, so that a shot does not chase a reused object.</summary>
        internal int Life { get; private set; }

        internal TableRow Row { get; } = new TableRow();

        /// <summary>Takes damage, unless it is dead.</summary>
        public void Damage(float amount)
        {
            if (isDead) return;
            damageTaken = Mathf.Max(damageTaken + amount, 0);
            bool dies = isDead = damageTaken >= maxHealth;
            Damaged?.Invoke(this, amount);
            onDamaged.Invoke(amount);
            if (!dies) return;
            Killed?.Invoke(this);
            onKilled.Invoke();
            if (!isDead || this == null) return;
            if (whenKilled == WhenKilled.Destroy) Destroy(gameObject);
            if (whenKilled == WhenKilled.Deactivate) gameObject.SetActive(false);
        }

        /// <summary>Gives it its full health.</summary>
        public void Revive() => (damageTaken, isDead) = (0, false);

        private void OnEnable()
        {
            if (system == null) system = Hierarchy.FindOrAdd<TargetingSystem>(this);
            if (isDead) Revive();
            system.Targets.Add(this);
            isRegistered = true;
            Life++;
        }

        private void OnDisable()
        {
            isRegistered = false;
            if (system != null) system.Leave(this);
        }

        private void OnDrawGizmosSelected()
        {
            Gizmos.color = Color.red;
            Gizmos.DrawWireSphere(AimPoint, 0.15f);
        }
    }
}
