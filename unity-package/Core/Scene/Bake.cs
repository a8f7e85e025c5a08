#nullable enable
using System;
using UnityEngine;

namespace Igra.Components
{
    /// <summary>A component whose native objects the Bake button writes to its scene's file.</summary>
    public interface IBakeable
    {
        /// <summary>Reads the scene afresh, and adds what it finds under the name.</summary>
        void Bake(BakedScene file, string name);

        /// <summary>Where the component loads from, or nothing to read the scene when it starts.</summary>
        BakedPart Baked { get; }
    }

    /// <summary>One component's share of a baked file.</summary>
    [Serializable]
    public sealed class BakedPart
    {
        [Tooltip("Written by the Bake button. Clear it to read the scene at the start of each run.")]
        public TextAsset? file;

        [Tooltip("The name of this component's part of the file.")]
        public string part = "";

        /// <summary>The file's contents, or null if there is none.</summary>
        public BakedScene? Open() => file == null ? null : BakedScene.Load(file.bytes);
    }
}
