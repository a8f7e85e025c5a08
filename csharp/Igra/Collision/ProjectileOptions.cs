#nullable enable
using Igra.Native;
using static Igra.Native.NativeMethods;
#if UNITY_5_3_OR_NEWER
using UnityEngine;
#else
using System.Numerics;
#endif

namespace Igra
{
    /// <summary>What all projectiles share during a step. Start from <see cref="Default"/>.</summary>
    public unsafe struct ProjectileOptions
    {
        private IgraProjectileOptions native;

        /// <summary>Earth's gravity, along -y.</summary>
        public static ProjectileOptions Default
        {
            get
            {
                ProjectileOptions options;
                igra_projectile_options_init(&options.native, (uint)sizeof(IgraProjectileOptions));
                return options;
            }
        }

        /// <summary>In units a second squared.</summary>
        public Vector3 Gravity
        {
            readonly get => Vectors.From(native.gravity);
            set => native.gravity = Vectors.ToNative(value);
        }

        /// <summary><see cref="Gravity"/> in 2D.</summary>
        public Vector2 Gravity2D
        {
            readonly get => Vectors.Flatten(native.gravity);
            set => Gravity = Vectors.Lift(value);
        }

        /// <summary>A bounce that would be slower than this becomes a slide.</summary>
        public float RestSpeed { readonly get => native.rest_speed; set => native.rest_speed = value; }
    }
}
