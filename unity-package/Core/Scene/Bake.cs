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

    /// <summary>A bakeable component that can tell whether its bake still fits the scene.</summary>
    internal interface IBakeSource : IBakeable
    {
        BakedPart Part { get; }

        /// <summary>Whether a bake saves a player any work.</summary>
        bool BakesWithBuild { get; }

        /// <summary>Adds everything that a bake depends on.</summary>
        void Survey(Fingerprint print);
    }

    /// <summary>A component that may read the meshes of renderers, which a build must then keep readable.</summary>
    internal interface IRendererReader
    {
        bool ReadsRenderers { get; }
    }

    /// <summary>One component's share of a baked file.</summary>
    [Serializable]
    public sealed class BakedPart
    {
        [Tooltip("Written by the Bake button. Without it, the editor reads the scene at each Play, and a build bakes.")]
        public TextAsset? file;

        /// <summary>The part's name in the file.</summary>
        [HideInInspector] public string name = "";

        /// <summary>A world's colliders, at the indices that are their user values.</summary>
        [HideInInspector] public Component?[] colliders = Array.Empty<Component>();

        // What a build has baked into the player's copy of the scene.
        [SerializeField, HideInInspector] internal byte[] built = Array.Empty<byte>();

        // The two halves of a fingerprint. A bake that has none is taken on trust, but a build replaces it.
        [SerializeField, HideInInspector] internal long commonPrint, editorPrint;

        internal bool Exists => built.Length > 0 || file != null;

        /// <summary>The bake's contents, or null if there is none.</summary>
        public BakedScene? Open() => !Exists ? null : BakedScene.Load(built.Length > 0 ? built : file!.bytes);

        /// <summary>Bakes a component into a file, and returns its part.</summary>
        internal static BakedPart Of(IBakeable source, BakedScene file)
        {
            var part = new BakedPart { name = Hierarchy.PathOf((Component)source) };
            source.Bake(file, part);
            if (source is IBakeSource known) (part.commonPrint, part.editorPrint) = PrintOf(known);
            return part;
        }

        internal bool IsStale(IBakeSource source)
        {
            if (!Exists || commonPrint == 0) return false;
            (long common, long editors) = PrintOf(source);
            return common != commonPrint || (editors != 0 && editorPrint != 0 && editors != editorPrint);
        }

        /// <summary>Lets a player see what only the editor's half has shown. No scene's print is even.</summary>
        internal void MarkStale() => commonPrint = 2;

        /// <summary>Like <see cref="IsStale"/>, and tells whoever pressed Bake.</summary>
        internal bool ReportIfStale(IBakeSource source)
        {
            if (!IsStale(source)) return false;
            if (file != null && Application.isEditor)
            {
                Debug.LogWarning(
                    $"The scene has changed since \"{name}\" was baked, so it is read again. Bake it again, " +
                    $"so that a server which loads \"{file.name}\" sees the same.", (Component)source);
            }
            return true;
        }

        private static (long, long) PrintOf(IBakeSource source)
        {
            var print = new Fingerprint();
            source.Survey(print);
            return (print.Common, print.EditorOnly);
        }
    }
}
