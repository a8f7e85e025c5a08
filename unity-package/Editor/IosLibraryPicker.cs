#nullable enable
using System;
using UnityEditor;
using UnityEditor.Build;
using UnityEditor.Build.Reporting;

namespace Igra.Editor
{
    /// <summary>Import settings cannot tell a device from a simulator, so this keeps the wrong library out.</summary>
    internal sealed class IosLibraryPicker : IPreprocessBuildWithReport
    {
        public int callbackOrder => 0;

        public void OnPreprocessBuild(BuildReport report)
        {
            foreach (PluginImporter plugin in PluginImporter.GetAllImporters())
            {
                if (IsIn("ios", plugin.assetPath) || IsIn("ios-simulator", plugin.assetPath))
                    plugin.SetIncludeInBuildDelegate(path => !KeepsOut(path));
            }
        }

        internal static bool IsForSimulator => PlayerSettings.iOS.sdkVersion == iOSSdkVersion.SimulatorSDK;

        internal static bool KeepsOut(string path) => IsIn(IsForSimulator ? "ios" : "ios-simulator", path);

        private static bool IsIn(string folder, string path) =>
            path.EndsWith($"/{folder}/libigra.a", StringComparison.Ordinal);
    }
}
