#nullable enable
using System;
using Headless;
using Object = UnityEngine.Object;

namespace UnityEditor
{
    public class InitializeOnLoadMethodAttribute : Attribute { }

    public static class AssemblyReloadEvents
    {
        public delegate void AssemblyReloadCallback();

        public static event AssemblyReloadCallback beforeAssemblyReload
        {
            add => Engine.BeforeReload += value.Invoke;
            remove => throw new NotSupportedException();
        }
    }

    public enum PlayModeStateChange { EnteredEditMode }

    public sealed partial class EditorApplication
    {
        public static event Action<PlayModeStateChange> playModeStateChanged
        {
            add => Engine.AfterPlay += () => value(PlayModeStateChange.EnteredEditMode);
            remove => throw new NotSupportedException();
        }
    }

    public sealed partial class AssetDatabase
    {
        public static void ImportAsset(string path) => Project.Import(path);
        public static string GUIDToAssetPath(string guid) => Project.PathOfGuid(guid);
        public static T LoadAssetAtPath<T>(string assetPath) where T : Object => Project.Load<T>(assetPath);
    }

    public partial class EditorUtility
    {
        public static bool IsPersistent(Object target) => target.IsAsset;
    }
}
