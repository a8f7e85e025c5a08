#nullable enable
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using UnityEditor;
using UnityEditor.Build;
using UnityEditor.Compilation;

namespace Igra.Editor
{
    /// <summary>Keeps the assemblies of the samples and the game out of a player that has no use for them.</summary>
    internal sealed class SampleFilter : BuildPlayerProcessor, IFilterBuildAssemblies
    {
        // Unity may ask the two questions of different instances.
        private static string[] scenes = Array.Empty<string>();

        public override void PrepareForBuild(BuildPlayerContext context) =>
            scenes = context.BuildPlayerOptions.scenes ?? Array.Empty<string>();

        public string[] OnFilterAssemblies(BuildOptions buildOptions, string[] assemblies)
        {
            // With no scenes listed, Unity builds whichever is open.
            if (scenes.Length == 0 || !assemblies.Any(IsSample)) return assemblies;
            var built = new HashSet<string>(assemblies.Select(NameOf));
            var used = new HashSet<string>(UsedByAssets().Concat(AppDomain.CurrentDomain.GetAssemblies()
                .Where(assembly => !assembly.IsDynamic && built.Contains(assembly.GetName().Name))
                .SelectMany(assembly => assembly.GetReferencedAssemblies()).Select(reference => reference.Name)));
            return Array.FindAll(assemblies, assembly => !IsSample(assembly) || used.Contains(NameOf(assembly)));
        }

        private static string NameOf(string? path) => Path.GetFileNameWithoutExtension(path) ?? "";

        private static bool IsSample(string path) => NameOf(path) is var name
            && (name == "Igra.Game" || (name.StartsWith("Igra.", StringComparison.Ordinal)
            && name.EndsWith(".Sample", StringComparison.Ordinal)));

        /// <summary>
        /// Any asset outside the samples' folders counts, since Resources or a bundle may bring it in.
        /// </summary>
        private static IEnumerable<string> UsedByAssets()
        {
            string[] all = AssetDatabase.GetAllAssetPaths();
            string[] folders = all.Where(path => Path.GetExtension(path) == ".asmdef" && IsSample(path))
                .Select(path => path.Substring(0, path.LastIndexOf('/') + 1)).ToArray();
            IEnumerable<string> own = all.Where(path => Path.GetExtension(path) is ".unity" or ".prefab" or ".asset")
                .Where(path => !folders.Any(folder => path.StartsWith(folder, StringComparison.Ordinal)));
            return AssetDatabase.GetDependencies(own.Concat(scenes).ToArray(), true)
                .Where(path => Path.GetExtension(path) == ".cs")
                .Select(script => NameOf(CompilationPipeline.GetAssemblyNameFromScriptPath(script)));
        }
    }
}
