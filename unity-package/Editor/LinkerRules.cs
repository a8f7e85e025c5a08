#nullable enable
using System.IO;
using UnityEditor;
using UnityEditor.Build;
using UnityEditor.Build.Reporting;
using UnityEditor.UnityLinker;

namespace Igra.Editor
{
    /// <summary>
    /// Unity looks for link.xml under Assets alone, so this hands it over wherever Igra is installed.
    /// </summary>
    internal sealed class LinkerRules : IUnityLinkerProcessor
    {
        private const string LinkXmlGuid = "101b285dd27d56cd93008216ef5067e5";

        public int callbackOrder => 0;

        public string GenerateAdditionalLinkXmlFile(BuildReport report, UnityLinkerBuildPipelineData data) =>
            Path.GetFullPath(AssetDatabase.GUIDToAssetPath(LinkXmlGuid));
    }
}
