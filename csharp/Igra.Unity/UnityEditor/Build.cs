// Stand-ins for the editor types that the package uses.
#nullable enable
namespace UnityEditor
{
    public enum iOSSdkVersion
    {
        DeviceSDK = 988,
        SimulatorSDK,
    }

    public static class PlayerSettings
    {
        public static class iOS
        {
            public static iOSSdkVersion sdkVersion { get; set; }
        }
    }

    public sealed class PluginImporter
    {
        public delegate bool IncludeInBuildDelegate(string path);

        public string assetPath => "";

        public static PluginImporter[] GetAllImporters() => new PluginImporter[0];

        public void SetIncludeInBuildDelegate(IncludeInBuildDelegate includeInBuildDelegate)
        {
        }
    }
}

namespace UnityEditor.Build
{
    public interface IOrderedCallback
    {
        int callbackOrder { get; }
    }

    public interface IUnityLinkerProcessor : IOrderedCallback
    {
        string GenerateAdditionalLinkXmlFile(Reporting.BuildReport report,
            UnityLinker.UnityLinkerBuildPipelineData data);
    }

    public interface IPreprocessBuildWithReport : IOrderedCallback
    {
        void OnPreprocessBuild(Reporting.BuildReport report);
    }
}

namespace UnityEditor.Build.Reporting
{
    public sealed class BuildReport
    {
    }
}

namespace UnityEditor.UnityLinker
{
    public sealed class UnityLinkerBuildPipelineData
    {
    }
}
