#nullable enable
using System.Runtime.InteropServices;
#if UNITY_5_3_OR_NEWER
using UnityEngine;
#else
using System.Numerics;
#endif

namespace Igra
{
    /// <summary>An <see cref="Impact"/> in 2D.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Impact2D
    {
        /// <summary>The first body's velocity.</summary>
        public Vector2 VelocityA;
        private readonly float velocityAZ;
        /// <summary>Above 0. One of the two masses may be infinite, as for a wall.</summary>
        public float MassA;
        /// <summary>The second body's velocity.</summary>
        public Vector2 VelocityB;
        private readonly float velocityBZ;
        /// <summary>Like <see cref="MassA"/>.</summary>
        public float MassB;
        /// <summary>From the first toward the second; any length but zero.</summary>
        public Vector2 Normal;
        private readonly float normalZ;
        /// <summary>The share of their closing speed that they part with, from 0 to 1.</summary>
        public float Restitution;
        /// <summary>Coulomb's coefficient.</summary>
        public float Friction;
    }
}
