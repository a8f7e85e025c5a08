#nullable enable
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Headless;

namespace UnityEngine
{
    public partial class Application
    {
        public static bool isPlaying { get; internal set; }
        public static bool isEditor { get; internal set; } = true;
        public static string persistentDataPath => Directory.CreateDirectory(Engine.SaveFolder).FullName;

        public static bool IsPlaying(Object obj) => isPlaying && !obj.IsAsset
            && (obj as GameObject ?? (obj as Component)?.Owner)?.scene != SceneManagement.Scene.PrefabStage;
    }

    public partial class Time
    {
        public static float timeScale { get; set; } = 1;
        public static float unscaledDeltaTime { get; internal set; } = 1 / 60f;
        public static float fixedDeltaTime { get; set; } = 0.02f;
        public static bool inFixedTimeStep { get; internal set; }
        public static float deltaTime => inFixedTimeStep ? fixedDeltaTime : unscaledDeltaTime * timeScale;
        public static double timeAsDouble => inFixedTimeStep ? FixedClock : Clock;
        public static float time => (float)timeAsDouble;
        public static float unscaledTime => frameCount * unscaledDeltaTime;
        internal static double Clock { get; set; }
        internal static double FixedClock { get; set; }
        public static int frameCount { get; internal set; }
    }

    public sealed partial class Screen
    {
        public static int width { get; internal set; }
        public static int height { get; internal set; }
    }

    public sealed partial class SystemInfo
    {
        public static bool supportsInstancing => graphicsDeviceType != Rendering.GraphicsDeviceType.Null;
        public static Rendering.GraphicsDeviceType graphicsDeviceType { get; internal set; }
    }

    public enum ColorSpace { Gamma, Linear }

    public sealed class QualitySettings
    {
        public static ColorSpace activeColorSpace { get; internal set; }
    }

    public partial class Debug
    {
        /// <summary>Warnings and errors. A test fails if it leaves any here.</summary>
        internal static readonly List<string> Complaints = new();

        internal static object? LastMessage;

        public static void Log(object message) => LastMessage = message;
        public static void LogWarning(object message) => Complaints.Add($"Warning: {message}");
        public static void LogWarning(object message, Object? context) => LogWarning(message);
        public static void LogError(object message) => Complaints.Add($"Error: {message}");
        public static void LogError(object message, Object? context) => LogError(message);
        public static void LogException(Exception exception) => LogError(exception);
        public static void LogException(Exception exception, Object? context) => LogError(exception);
    }

    public sealed partial class Resources
    {
        public static T Load<T>(string path) where T : Object => Project.Paths
            .Where(file => Path.ChangeExtension(file, null).EndsWith($"/Resources/{path}", StringComparison.Ordinal))
            .Select(Project.Load<T>).FirstOrDefault(asset => asset)!;
    }
}

namespace UnityEngine.SceneManagement
{
    public partial struct Scene
    {
        internal static readonly Scene Lasting = new() { path = "DontDestroyOnLoad" };
        internal static readonly Scene PrefabStage = new() { path = "PrefabStage" };

        public string path { get; internal set; }
        public string name => Path.GetFileNameWithoutExtension(path);
        public bool isLoaded => path != Engine.LoadingPath;

        public static bool operator ==(Scene lhs, Scene rhs) => lhs.path == rhs.path;
        public static bool operator !=(Scene lhs, Scene rhs) => lhs.path != rhs.path;
        public override bool Equals(object? other) => other is Scene scene && this == scene;
        public override int GetHashCode() => path.GetHashCode();

        /// <summary>A player keeps no order among them, so in Play they come backwards.</summary>
        public GameObject[] GetRootGameObjects()
        {
            List<GameObject> roots = Engine.Roots.FindAll(Holds);
            if (Application.isPlaying) roots.Reverse();
            return roots.ToArray();
        }

        private bool Holds(GameObject root) => root.scene == this;
    }

    public enum LoadSceneMode { Single, Additive }

    public partial class SceneManager
    {
        public static event Events.UnityAction<Scene, LoadSceneMode>? sceneLoaded;

        public static Scene GetActiveScene() => new() { path = Engine.ScenePath };

        // That a scene which is still loading takes objects is not documented.
        public static void MoveGameObjectToScene(GameObject go, Scene scene) =>
            go.Home = scene.isLoaded ? scene : throw new ArgumentException("The scene is not loaded.");

        internal static void AnnounceLoad(Scene scene, LoadSceneMode mode) => sceneLoaded?.Invoke(scene, mode);
    }
}

namespace Unity.Profiling
{
    public struct ProfilerMarker
    {
        /// <summary>The names of the markers that have been entered.</summary>
        internal static readonly HashSet<string> Entered = new();

        private readonly string name;

        public ProfilerMarker(string name) => this.name = name;

        public AutoScope Auto()
        {
            Entered.Add(name ?? throw new InvalidOperationException("The marker was never created."));
            return default;
        }

        public struct AutoScope : IDisposable
        {
            public void Dispose() { }
        }
    }
}
