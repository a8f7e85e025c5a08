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
    /// <summary>How characters move. Start from <see cref="Default"/>.</summary>
    public unsafe struct CharacterOptions
    {
        private IgraCharacterOptions native;

        /// <summary>Up is +y, slopes reach 45 degrees, and steps 0.3.</summary>
        public static CharacterOptions Default
        {
            get
            {
                CharacterOptions options;
                igra_character_options_init(&options.native, (uint)sizeof(IgraCharacterOptions));
                return options;
            }
        }

        /// <summary>Away from the ground. Zero means that everything is a wall, as in a top-down game.</summary>
        public Vector3 Up
        {
            readonly get => Vectors.From(native.up);
            set => native.up = Vectors.ToNative(value);
        }

        /// <summary><see cref="Up"/> in 2D.</summary>
        public Vector2 Up2D
        {
            readonly get => Vectors.Flatten(native.up);
            set => Up = Vectors.Lift(value);
        }

        /// <summary>The steepest ground that can be stood on and climbed, in radians.</summary>
        public float MaxSlope { readonly get => native.max_slope; set => native.max_slope = value; }

        /// <summary>The highest step that is climbed without a jump.</summary>
        public float StepHeight { readonly get => native.step_height; set => native.step_height = value; }

        /// <summary>How far a grounded character is pulled down to stay on slopes and stairs.</summary>
        public float SnapDistance { readonly get => native.snap_distance; set => native.snap_distance = value; }

        /// <summary>The gap that is kept round a character. Above 0.</summary>
        public float Skin { readonly get => native.skin; set => native.skin = value; }

        /// <summary>The layers that block characters.</summary>
        public uint Layers { readonly get => native.layers; set => native.layers = value; }
    }
}
