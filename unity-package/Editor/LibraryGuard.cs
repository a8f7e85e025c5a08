#nullable enable
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using UnityEditor;
using UnityEditor.Build;
using UnityEditor.Build.Reporting;

namespace Igra.Editor
{
    /// <summary>
    /// Stops a build for which Igra has no native library. It would end in a linker's errors, or in a player that
    /// fails on the device.
    /// </summary>
    internal sealed class LibraryGuard : IPreprocessBuildWithReport
    {
        // Before the hooks that do slow work.
        public int callbackOrder => -1000;

        public void OnPreprocessBuild(BuildReport report)
        {
            BuildTarget target = report.summary.platform;
            string[] held = PluginImporter.GetAllImporters()
                .Where(plugin => Path.GetFileNameWithoutExtension(plugin.assetPath) == "libigra")
                .Where(plugin => plugin.GetCompatibleWithPlatform(target))
                .Where(plugin => target != BuildTarget.iOS || !IosLibraryPicker.KeepsOut(plugin.assetPath))
                .Select(plugin => plugin.GetPlatformData(target, "CPU")).Where(cpu => cpu != "None").ToArray();
            bool IsHeld(string cpu) => held.Intersect(new[] { cpu, "AnyCPU", "" }).Any();
            string[] missing = Processors(target).Where(cpu => !IsHeld(cpu)).ToArray();
            if (held.Length > 0 && missing.Length == 0) return;

            bool isSimulator = target == BuildTarget.iOS && IosLibraryPicker.IsForSimulator;
            string name = isSimulator ? "the iOS simulator" : $"{target}";
            if (missing.Length > 0) name += $" on {string.Join(" and ", missing)}";
            throw new BuildFailedException($"Igra has no native library for {name}. Import a release's package with " +
                "its Plugins folder, or make one with `cargo xtask platforms` and `cargo xtask package`. Releases " +
                "cover 64-bit Windows and Linux, macOS, Android on ARMv7, ARM64 and x86-64, iOS and the Web. For " +
                "anything else, add your own build as a plugin named libigra, or leave that target out.");
        }

        /// <summary>Those that the build is for, where a platform has a library for each.</summary>
        private static IEnumerable<string> Processors(BuildTarget target)
        {
            switch (target)
            {
                case BuildTarget.Android:
                    // By reflection, since newer editors mark the x86 ones obsolete, and no longer build them.
                    return typeof(AndroidArchitecture).GetFields()
                        .Where(field => field.IsLiteral && !field.IsDefined(typeof(ObsoleteAttribute), false))
                        .Select(field => (AndroidArchitecture)field.GetValue(null))
                        .Where(cpu => cpu != AndroidArchitecture.All)
                        .Where(cpu => (PlayerSettings.Android.targetArchitectures & cpu) != 0).Select(cpu => $"{cpu}");
                case BuildTarget.StandaloneWindows64:
                case BuildTarget.StandaloneLinux64:
                    return new[] { Architecture(target) == "arm64" ? "ARM64" : "x86_64" };
                case BuildTarget.StandaloneOSX:
                    // It is universal until someone chooses.
                    return Architecture(target) == "arm64" ? new[] { "ARM64" }
                        : Architecture(target) == "x64" ? new[] { "x86_64" } : new[] { "ARM64", "x86_64" };
                default:
                    return Array.Empty<string>();
            }
        }

        private static string Architecture(BuildTarget target) => EditorUserBuildSettings
            .GetPlatformSettings(BuildPipeline.GetBuildTargetName(target), "Architecture").ToLowerInvariant();
    }
}
