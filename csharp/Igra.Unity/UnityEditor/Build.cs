// Stand-ins for the editor types that the package's build hooks use.
#nullable enable
using System;
using System.Collections.Generic;
using System.IO;
using System.Runtime.CompilerServices;
using System.Text.RegularExpressions;

[assembly: InternalsVisibleTo("Igra.Unity.Tests")]

namespace UnityEditor
{
    public enum BuildTarget
    {
        StandaloneOSX = 2,
        StandaloneWindows = 5,
        iOS = 9,
        Android = 13,
        StandaloneWindows64 = 19,
        WebGL = 20,
        StandaloneLinux64 = 24,
        tvOS = 37,
        VisionOS = 47,
    }

    public enum iOSSdkVersion
    {
        DeviceSDK = 988,
        SimulatorSDK,
    }

    /// <summary>As in 2022.3. Newer editors mark the x86 ones obsolete, so the package must not name those.</summary>
    [Flags]
    public enum AndroidArchitecture : uint { None = 0, ARMv7 = 1, ARM64 = 2, X86 = 4, X86_64 = 8, All = uint.MaxValue }

    [Flags]
    public enum BuildOptions { None }

    public struct BuildPlayerOptions
    {
        public string[]? scenes { get; set; }
    }

    public static class PlayerSettings
    {
        public static class iOS
        {
            public static iOSSdkVersion sdkVersion { get; set; }
        }

        public static class Android
        {
            public static AndroidArchitecture targetArchitectures { get; set; }
        }
    }

    public class EditorUserBuildSettings
    {
        internal static readonly Dictionary<(string Platform, string Name), string> Settings = new();

        public static string GetPlatformSettings(string platformName, string name) =>
            Settings.TryGetValue((platformName, name), out string? value) ? value : "";
    }

    public class BuildPipeline
    {
        public static string GetBuildTargetName(BuildTarget targetPlatform) => targetPlatform switch
        {
            BuildTarget.StandaloneOSX => "OSXUniversal",
            _ => $"{targetPlatform}".Replace("Standalone", "").Replace("Windows", "Win"),
        };
    }

    /// <summary>Answers from the plugin's .meta file.</summary>
    public sealed class PluginImporter
    {
        internal static readonly List<PluginImporter> Imported = new();

        private IncludeInBuildDelegate? isIncluded;

        internal PluginImporter(string path) => assetPath = path;

        public delegate bool IncludeInBuildDelegate(string path);

        public string assetPath { get; }

        public static PluginImporter[] GetAllImporters() => Imported.ToArray();

        public void SetIncludeInBuildDelegate(IncludeInBuildDelegate includeInBuildDelegate) =>
            isIncluded = includeInBuildDelegate;

        public bool ShouldIncludeInBuild() => isIncluded?.Invoke(assetPath) ?? true;

        public bool GetCompatibleWithPlatform(BuildTarget platform) => GetPlatformData(platform, "enabled") == "1";

        public string GetPlatformData(BuildTarget platform, string key)
        {
            string heading = $@"- first:\s+\w+: {BuildPipeline.GetBuildTargetName(platform)}\n";
            string item = Regex.Match(File.ReadAllText($"{assetPath}.meta"), $@"{heading}(    .*\n)*").Value;
            return Regex.Match(item, $" {key}: (.*)").Groups[1].Value;
        }
    }
}

namespace UnityEditor.Build
{
    public class BuildFailedException : Exception
    {
        public BuildFailedException(string message) : base(message) { }
    }

    public interface IOrderedCallback
    {
        int callbackOrder { get; }
    }

    public interface IUnityLinkerProcessor : IOrderedCallback
    {
        string GenerateAdditionalLinkXmlFile(Reporting.BuildReport report,
            UnityLinker.UnityLinkerBuildPipelineData data);
    }

    public interface IProcessSceneWithReport : IOrderedCallback
    {
        void OnProcessScene(UnityEngine.SceneManagement.Scene scene, Reporting.BuildReport? report);
    }

    public interface IFilterBuildAssemblies : IOrderedCallback
    {
        string[] OnFilterAssemblies(BuildOptions buildOptions, string[] assemblies);
    }

    public sealed class BuildPlayerContext
    {
        public BuildPlayerOptions BuildPlayerOptions { get; internal set; }
    }

    public abstract class BuildPlayerProcessor : IOrderedCallback
    {
        public virtual int callbackOrder => 0;

        public abstract void PrepareForBuild(BuildPlayerContext buildPlayerContext);
    }

    public interface IPreprocessBuildWithReport : IOrderedCallback
    {
        void OnPreprocessBuild(Reporting.BuildReport report);
    }
}

namespace UnityEditor.Build.Reporting
{
    public struct BuildSummary
    {
        public BuildTarget platform { get; internal set; }
    }

    public sealed class BuildReport
    {
        public BuildSummary summary { get; internal set; }
    }
}

namespace UnityEditor.UnityLinker
{
    public sealed class UnityLinkerBuildPipelineData
    {
    }
}

namespace UnityEditor.Compilation
{
    public static class CompilationPipeline
    {
        public static string? GetAssemblyNameFromScriptPath(string sourceFilePath)
        {
            for (string folder = sourceFilePath; (folder = Path.GetDirectoryName(folder)) != "";)
            {
                foreach (string definition in Directory.GetFiles(folder, "*.asmdef"))
                    return Path.ChangeExtension(Path.GetFileName(definition), "dll");
            }
            return "Assembly-CSharp.dll";
        }
    }
}
