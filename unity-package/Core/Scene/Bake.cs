#nullable enable
using System;
using UnityEngine;

namespace Igra.Components
{
    /// <summary>A component whose native objects the Bake button writes to its scene's file.</summary>
    public interface IBakeable
    {
        /// <summary>Reads the scene afresh, and adds what it finds to the file under the part's name.</summary>
        void Bake(BakedScene file, BakedPart part);

        /// <summary>Loads from the part from now on. This is called once the whole file has been written.</summary>
        void Use(BakedPart part);
    }

    /// <summary>One component's share of a baked file.</summary>
    [Serializable]
    public sealed class BakedPart
    {
        [Tooltip("Written by the Bake button. Clear it to read the scene at the start of each run.")]
        public TextAsset? file;

        /// <summary>The part's name in the file.</summary>
        [HideInInspector] public string name = "";

        /// <summary>A world's colliders, at the indices that are their user values.</summary>
        [HideInInspector] public Component?[] colliders = Array.Empty<Component>();

        /// <summary>The file's contents, or null if there is none.</summary>
        public BakedScene? Open() => file == null ? null : BakedScene.Load(file.bytes);
    }
}
