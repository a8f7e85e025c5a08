#nullable enable
using System;
using System.IO;
using System.Linq;
using Headless;
using Igra.Editor;
using NUnit.Framework;
using UnityEditor;
using UnityEditor.Build;
using UnityEditor.Build.Reporting;
using static UnityEditor.BuildTarget;

namespace Igra.Tests
{
    /// <summary>Runs the build hooks over the package's plugins, each of which is here a list of its targets.</summary>
    internal static class BuildTests
    {
        [Test]
        public static void EveryPlatformOfAReleaseGetsItsLibraries()
        {
            Import();
            Assert.Equal("x86_64-unknown-linux-gnu", Build(StandaloneLinux64));
            Assert.Equal("aarch64-apple-darwin x86_64-apple-darwin", Build(StandaloneOSX));
            Assert.Equal("aarch64-pc-windows-gnullvm x86_64-pc-windows-gnullvm", Build(StandaloneWindows64));
            Assert.Equal("aarch64-linux-android armv7-linux-androideabi x86_64-linux-android", Build(Android));
            Assert.Equal("aarch64-apple-ios", Build(iOS));
            Assert.Equal("wasm32-unknown-emscripten", Build(WebGL));
            Assert.True(PluginImporter.Imported.Exists(plugin =>
                plugin.assetPath.EndsWith("SaveFile.jslib") && plugin.GetCompatibleWithPlatform(WebGL)));
        }

        [Test]
        public static void TheSimulatorLinksAtEachArchitectureSetting()
        {
            Import();
            PlayerSettings.iOS.sdkVersion = iOSSdkVersion.SimulatorSDK;
            // Unity's Simulator Architecture is x86-64 by default, and may be ARM64 or both.
            Assert.Equal("aarch64-apple-ios-sim x86_64-apple-ios", Build(iOS));
        }

        [Test]
        public static void ABuildWithNoLibraryStopsAndSaysWhatToDo()
        {
            Import();
            foreach (BuildTarget target in new[] { tvOS, VisionOS, StandaloneWindows }) Stops(target, $"for {target}.");
            PlayerSettings.Android.targetArchitectures |= AndroidArchitecture.X86;
            Stops(Android, "for Android on X86.");

            Import(without: new[] { "web", "ios", "android-arm", "macos", "linux-x64" });
            Stops(WebGL, "for WebGL.");
            Stops(iOS, "for iOS.");
            Stops(Android, "for Android on ARMv7.");
            Stops(StandaloneOSX, "for StandaloneOSX on ARM64 and x86_64.");
            Stops(StandaloneLinux64, "for StandaloneLinux64 on x86_64.");
        }

        [Test]
        public static void OnlyTheProcessorsThatAreBuiltForNeedALibrary()
        {
            Import(without: new[] { "ios-simulator", "android-arm", "windows-arm64" });
            PlayerSettings.Android.targetArchitectures = AndroidArchitecture.ARM64;
            Assert.True(new[] { iOS, Android, StandaloneWindows64 }.All(target => Build(target) != ""));

            PlayerSettings.iOS.sdkVersion = iOSSdkVersion.SimulatorSDK;
            Stops(iOS, "for the iOS simulator.");
            EditorUserBuildSettings.Settings[("Win64", "Architecture")] = "ARM64";
            Stops(StandaloneWindows64, "for StandaloneWindows64 on ARM64.");
        }

        [Test]
        public static void AMacLibraryForOneProcessorStopsAUniversalBuild()
        {
            Import(without: new[] { "macos" });
            string own = Path.Combine(UnityEngine.Application.persistentDataPath, "libigra.dylib");
            File.WriteAllText(own, "aarch64-apple-darwin");
            File.WriteAllText($"{own}.meta",
                File.ReadAllText($"{Project.PathOf("libigra.dylib")}.meta").Replace("AnyCPU", "ARM64"));
            PluginImporter.Imported.Add(new PluginImporter(own));
            Stops(StandaloneOSX, "for StandaloneOSX on x86_64.");
            EditorUserBuildSettings.Settings[("OSXUniversal", "Architecture")] = "ARM64";
            Assert.Equal("aarch64-apple-darwin", Build(StandaloneOSX));
        }

        [Test]
        public static void SamplesAndTheGameStayOutOfAPlayerUnlessItUsesThem()
        {
            string[] Samples(string scene, params string[] own)
            {
                Editors.Make<BuildPlayerProcessor>("SampleFilter").PrepareForBuild(
                    new BuildPlayerContext
                    {
                        BuildPlayerOptions = new BuildPlayerOptions { scenes = new[] { Project.PathOf(scene) } },
                    });
                string[] all = Project.Assemblies.Select(it => it.GetName().Name).Concat(own)
                    .Select(name => $"Temp/{name}.dll").ToArray();
                string[] kept = Editors.Make<IFilterBuildAssemblies>("SampleFilter").OnFilterAssemblies(default, all);
                bool IsSample(string path) => path.Contains("Sample") || path.Contains(".Game.");
                Assert.Sequence(all.Where(path => !IsSample(path)), kept.Where(path => !IsSample(path)));
                return kept.Where(IsSample).Select(Path.GetFileNameWithoutExtension).ToArray();
            }
            Assert.Sequence(new string[0], Samples("Match3Sample.unity"));
            Assert.Sequence(new[] { "Igra.Targeting.Sample" }, Samples("TargetingSample.unity"));
            Assert.Sequence(new[] { "Igra.Game" }, Samples("DeepMine.unity"));
            Assert.True(Samples("Match3Sample.unity", typeof(BuildTests).Assembly.GetName().Name)
                .Contains("Igra.Collision.Sample"));

            // A prefab of the project's own, which Resources or a bundle may load.
            File.Copy(Project.PathOf("Marcher.prefab"), "Assets/Own.prefab", true);
            File.WriteAllText("Assets/Own.prefab.json", "");
            try { Assert.Sequence(new[] { "Igra.Targeting.Sample" }, Samples("Match3Sample.unity")); }
            finally { Array.ForEach(Directory.GetFiles("Assets", "Own.*"), File.Delete); }
        }

        /// <summary>A new project with the package, less some folders of its Plugins.</summary>
        private static void Import(params string[] without)
        {
            PlayerSettings.iOS.sdkVersion = iOSSdkVersion.DeviceSDK;
            PlayerSettings.Android.targetArchitectures = AndroidArchitecture.ARMv7 | AndroidArchitecture.ARM64;
            EditorUserBuildSettings.Settings.Clear();
            PluginImporter.Imported.Clear();
            PluginImporter.Imported.AddRange(Project.Paths
                .Where(path => File.ReadAllText($"{path}.meta").Contains("PluginImporter:"))
                .Where(path => !without.Any(folder => path.Contains($"/{folder}/")))
                .Select(path => new PluginImporter(path)));
        }

        /// <summary>The targets of the libraries that go into the player.</summary>
        private static string Build(BuildTarget target)
        {
            var report = new BuildReport { summary = new BuildSummary { platform = target } };
            foreach (IPreprocessBuildWithReport hook in typeof(SceneBaker).Assembly.GetTypes()
                .Where(typeof(IPreprocessBuildWithReport).IsAssignableFrom).Select(Activator.CreateInstance)
                .Cast<IPreprocessBuildWithReport>().OrderBy(hook => hook.callbackOrder))
                hook.OnPreprocessBuild(report);
            return string.Join(" ", PluginImporter.Imported
                .Where(plugin => plugin.GetCompatibleWithPlatform(target) && plugin.ShouldIncludeInBuild())
                .Where(plugin => plugin.assetPath.Contains("libigra"))
                .SelectMany(plugin => File.ReadAllLines(plugin.assetPath))
                .OrderBy(triple => triple, StringComparer.Ordinal));
        }

        private static void Stops(BuildTarget target, string cause) =>
            Assert.Throws<BuildFailedException>($"{cause} Import a release's package", () => Build(target));
    }
}
