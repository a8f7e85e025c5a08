#nullable enable
using System;
using System.Collections;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Headless;
using UnityEngine;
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
        public static string[] GetAllAssetPaths() => Directory.GetFiles("Assets", "*", SearchOption.AllDirectories);

        public static string[] GetDependencies(string[] pathNames, bool recursive) =>
            pathNames.SelectMany(Project.Dependencies).Distinct().ToArray();

        /// <summary>Only "t:" and the name of a ScriptableObject's class.</summary>
        public static string[] FindAssets(string filter) => Project.Paths.Where(path => path.EndsWith(".asset"))
            .Where(path => $"t:{Project.Load<Object>(path).GetType().Name}" == filter).Select(Project.GuidOf).ToArray();

        public static T LoadAssetAtPath<T>(string assetPath) where T : Object => Project.Load<T>(assetPath);
    }

    public partial class EditorUtility
    {
        /// <summary>What the progress bar has shown, and whether it is up.</summary>
        internal static readonly List<float> Progress = new();
        internal static bool ShowsProgress, CancelIsPressed;

        public static bool IsPersistent(Object target) => target.IsAsset;
        public static void ClearProgressBar() => ShowsProgress = false;

        public static bool DisplayCancelableProgressBar(string title, string info, float progress)
        {
            Progress.Add(progress);
            ShowsProgress = true;
            return CancelIsPressed;
        }

        public static Object[] CollectDependencies(Object[] roots)
        {
            var found = new HashSet<Object>();
            void Visit(object? value)
            {
                if (value is null or string or IConvertible || (value is Object met && !(met && found.Add(met))))
                    return;
                IEnumerable parts = value as IList
                    ?? Serialization.Fields(value.GetType()).Select(field => field.GetValue(value)).ToList();
                foreach (object? part in parts) Visit(part);
            }
            Visit(roots);
            return found.ToArray();
        }
    }

    public sealed class MeshUtility
    {
        public static Mesh.MeshDataArray AcquireReadOnlyMeshData(Mesh mesh) => new() { Source = mesh };
    }

    public sealed class Selection
    {
        public static GameObject? activeGameObject { get; set; }
        public static GameObject[] gameObjects => activeGameObject != null ? new[] { activeGameObject }
            : new GameObject[0];
    }

    public sealed class GameObjectUtility
    {
        public static void SetParentAndAlign(GameObject child, GameObject? parent) =>
            child.transform.SetParent(parent != null ? parent.transform : null, false);
    }
}
