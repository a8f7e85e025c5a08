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
                bool forSimulator = plugin.assetPath.EndsWith("/ios-simulator/libigra.a", StringComparison.Ordinal);
                if (!forSimulator && !plugin.assetPath.EndsWith("/ios/libigra.a", StringComparison.Ordinal)) continue;
                plugin.SetIncludeInBuildDelegate(
                    _ => forSimulator == (PlayerSettings.iOS.sdkVersion == iOSSdkVersion.SimulatorSDK));
            }
        }
    }
}
