#nullable enable
using System.Runtime.InteropServices;
using Igra.Native;
using static Igra.Native.NativeMethods;
#if UNITY_5_3_OR_NEWER
using UnityEngine;
#else
using System.Numerics;
#endif

namespace Igra
{
    /// <summary>A sphere in flight.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct Projectile
    {
        /// <summary>The caller's own.</summary>
        public ulong User;
        /// <summary>Its centre.</summary>
        public Vector3 Position;
        /// <summary>In units a second.</summary>
        public Vector3 Velocity;
        /// <summary>May be 0.</summary>
        public float Radius;
        /// <summary>The share of the step's gravity that it feels.</summary>
        public float GravityScale;
        /// <summary>Its speed falls by a factor of e in 1 / Drag seconds.</summary>
        public float Drag;
        /// <summary>The share of its speed into a surface that it leaves with, from 0 to 1.</summary>
        public float Restitution;
        /// <summary>Coulomb's coefficient, for bounces and for sliding.</summary>
        public float Friction;
        /// <summary>The seconds that it has left. May be infinite.</summary>
        public float Lifetime;
        /// <summary>How many more hits it survives: 0 for a bullet, -1 for no limit.</summary>
        public int Bounces;
        /// <summary>The layers that it hits.</summary>
        public uint Layers;
        /// <summary>
        /// A collider that it passes through, such as its shooter, or <see cref="IgraLibrary.NoId"/>.
        /// </summary>
        public int Ignore;
        /// <summary>Set by the world.</summary>
        public int Id;
        /// <summary>Set by the world.</summary>
        public ProjectileState State;
        private uint reserved;

        /// <summary>A point that falls, hits every layer, and ends at its first hit.</summary>
        public Projectile(Vector3 position, Vector3 velocity)
        {
            Projectile defaults;
            igra_projectile_init((IgraProjectile*)&defaults);
            this = defaults;
            (Position, Velocity) = (position, velocity);
        }
    }

    /// <summary>A <see cref="Projectile"/> in 2D.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct Projectile2D
    {
        /// <summary>The caller's own.</summary>
        public ulong User;
        /// <summary>Its centre.</summary>
        public Vector2 Position;
        private float positionZ;
        /// <summary>In units a second.</summary>
        public Vector2 Velocity;
        private float velocityZ;
        /// <summary>May be 0.</summary>
        public float Radius;
        /// <summary>The share of the step's gravity that it feels.</summary>
        public float GravityScale;
        /// <summary>Its speed falls by a factor of e in 1 / Drag seconds.</summary>
        public float Drag;
        /// <summary>The share of its speed into a surface that it leaves with, from 0 to 1.</summary>
        public float Restitution;
        /// <summary>Coulomb's coefficient, for bounces and for sliding.</summary>
        public float Friction;
        /// <summary>The seconds that it has left. May be infinite.</summary>
        public float Lifetime;
        /// <summary>How many more hits it survives: 0 for a bullet, -1 for no limit.</summary>
        public int Bounces;
        /// <summary>The layers that it hits.</summary>
        public uint Layers;
        /// <summary>
        /// A collider that it passes through, such as its shooter, or <see cref="IgraLibrary.NoId"/>.
        /// </summary>
        public int Ignore;
        /// <summary>Set by the world.</summary>
        public int Id;
        /// <summary>Set by the world.</summary>
        public ProjectileState State;
        private uint reserved;

        /// <summary>A point that falls, hits every layer, and ends at its first hit.</summary>
        public Projectile2D(Vector2 position, Vector2 velocity)
        {
            Projectile2D defaults;
            igra_projectile_init((IgraProjectile*)&defaults);
            this = defaults;
            (Position, Velocity) = (position, velocity);
        }
    }

    /// <summary>What a projectile is doing.</summary>
    public enum ProjectileState : uint
    {
        /// <summary>It touches nothing.</summary>
        Flying = IGRA_PROJECTILE_FLYING,
        /// <summary>It moves along a surface.</summary>
        Sliding = IGRA_PROJECTILE_SLIDING,
        /// <summary>It lies still, until what holds it up goes.</summary>
        Resting = IGRA_PROJECTILE_RESTING,
    }
}
