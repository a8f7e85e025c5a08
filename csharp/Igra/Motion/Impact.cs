#nullable enable
#if UNITY_5_3_OR_NEWER
using UnityEngine;
#else
using System.Numerics;
#endif

namespace Igra
{
    /// <summary>Two bodies at the moment that they touch. They do not spin.</summary>
    public struct Impact
    {
        /// <summary>The first body's velocity.</summary>
        public Vector3 VelocityA;
        /// <summary>Above 0. One of the two masses may be infinite, as for a wall.</summary>
        public float MassA;
        /// <summary>The second body's velocity.</summary>
        public Vector3 VelocityB;
        /// <summary>Like <see cref="MassA"/>.</summary>
        public float MassB;
        /// <summary>From the first toward the second; any length but zero.</summary>
        public Vector3 Normal;
        /// <summary>The share of their closing speed that they part with, from 0 to 1.</summary>
        public float Restitution;
        /// <summary>Coulomb's coefficient.</summary>
        public float Friction;
    }
}
