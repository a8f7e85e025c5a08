#nullable enable
using Igra.Native;
using static Igra.Native.NativeMethods;

namespace Igra
{
    /// <summary>
    /// The capsule for which paths are made from a collision world. Start from <see cref="Default"/>.
    /// </summary>
    public unsafe struct WalkOptions
    {
        private IgraWalkOptions native;

        /// <summary>A person on the ground, on every layer.</summary>
        public static WalkOptions Default
        {
            get
            {
                WalkOptions options;
                igra_walk_options_init(&options.native, (uint)sizeof(IgraWalkOptions));
                return options;
            }
        }

        /// <summary>Its radius.</summary>
        public float Radius { readonly get => native.radius; set => native.radius = value; }

        /// <summary>Its height.</summary>
        public float Height { readonly get => native.height; set => native.height = value; }

        /// <summary>The steepest ground that it can stand on, in radians.</summary>
        public float MaxSlope { readonly get => native.max_slope; set => native.max_slope = value; }

        /// <summary>The highest step that it can take, up or down.</summary>
        public float StepHeight { readonly get => native.step_height; set => native.step_height = value; }

        /// <summary>The layers of its ground and obstacles. Sensors never count.</summary>
        public uint Layers { readonly get => native.layers; set => native.layers = value; }

        /// <summary>
        /// Whether positions are of its feet on the ground. If not, as in 2D or flight, they are of its centre.
        /// </summary>
        public bool OnGround { readonly get => native.on_ground != 0; set => native.on_ground = value ? 1u : 0u; }
    }
}
