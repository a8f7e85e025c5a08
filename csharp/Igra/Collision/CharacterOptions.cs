#nullable enable
#if UNITY_5_3_OR_NEWER
using UnityEngine;
#else
using System.Numerics;
#endif

namespace Igra
{
    public partial struct CharacterOptions
    {
        /// <summary><see cref="Up"/> in 2D.</summary>
        public Vector2 Up2D { readonly get => Vectors.Flatten(Up); set => Up = Vectors.Lift(value); }
    }
}
