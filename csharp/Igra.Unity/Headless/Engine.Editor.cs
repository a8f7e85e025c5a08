#nullable enable
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using UnityEngine;
using UnityEngine.SceneManagement;
using Object = UnityEngine.Object;

namespace Headless
{
    // What a person does in the editor: opening scenes, Play, Stop and changing a script.
    internal static partial class Engine
    {
        public const string SaveFolder = "saves";

        public static Action? BeforeReload { get; set; }
        public static Action? AfterPlay { get; set; }
        public static Action? OnSceneView { get; set; }

        private static IEnumerable<Type> PackageTypes => Project.Assemblies.SelectMany(assembly => assembly.GetTypes());

        /// <summary>Opens a scene in edit mode, by its file name without the extension; or an empty one.</summary>
        public static void Open(string? scene = null)
        {
            Stop();
            Load(scene);
        }

        /// <summary>Plays a scene, or an empty one. Domain reload is off, so statics carry over.</summary>
        public static void Play(string? scene = null)
        {
            Stop();
            Application.isPlaying = true;
            (Time.frameCount, Time.Clock, Time.FixedClock, Time.timeScale) = (0, 0, 0, 1);
            Desk.Reset();
            CallStatics("RuntimeInitializeOnLoadMethodAttribute");
            Load(scene);
        }

        /// <summary>Plays the scene that is open in edit mode, with its unsaved changes.</summary>
        public static void PlayOpenScene()
        {
            Application.isPlaying = true;
            CallStatics("RuntimeInitializeOnLoadMethodAttribute");
            Awaken(All<MonoBehaviour>());
        }

        /// <summary>Leaves Play mode, and closes the scene.</summary>
        public static void Stop()
        {
            foreach (GameObject root in Roots) root.Home = SceneManager.GetActiveScene();
            Unload();
            Objects.RemoveAll(found => !found);
            if (!Application.isPlaying) return;
            Application.isPlaying = false;
            Guard(AfterPlay);
        }

        /// <summary>Replaces the scene, and stays in the same mode.</summary>
        public static void Load(string? scene)
        {
            Unload();
            ScenePath = scene == null ? "" : Project.PathOf($"{scene}.unity");
            Fill(SceneManager.GetActiveScene(), scene == null ? null : ScenePath, LoadSceneMode.Single);
        }

        /// <summary>Loads a scene, or a prefab as if it were one, beside the active scene.</summary>
        public static Scene LoadAdditively(string fileName)
        {
            var scene = new Scene { path = Project.PathOf(fileName) };
            Fill(scene, scene.path, LoadSceneMode.Additive);
            return scene;
        }

        /// <summary>Opens a prefab in Prefab Mode, which may be done during Play.</summary>
        public static GameObject OpenPrefab(string prefab)
        {
            Awaken(Read(Project.PathOf($"{prefab}.prefab"), Scene.PrefabStage));
            return Scene.PrefabStage.GetRootGameObjects().Single();
        }

        /// <summary>
        /// A script reload. Statics start afresh, and scripts keep only what Unity can serialize, private fields too.
        /// They get OnDisable and OnEnable, but neither Awake nor Start. The argument runs while no script is loaded.
        /// </summary>
        public static void Reload(Action? meanwhile = null)
        {
            Guard(BeforeReload);
            Object[] assets = Objects.Where(found => found && found is ScriptableObject).ToArray();
            Object[] scripts = Objects.Where(found => found && found is MonoBehaviour).ToArray();
            foreach (Script script in Running.ToArray()) script.SetEnabled(false);
            foreach (Object asset in assets) Send(asset, "OnDisable");
            meanwhile?.Invoke();
            (BeforeReload, AfterPlay, OnSceneView) = (null, null, null);
            foreach (Type type in PackageTypes.Where(type => !type.ContainsGenericParameters && type.Name[0] != '<'))
            {
                FieldInfo[] statics =
                    type.GetFields(Serialization.Declared ^ BindingFlags.Instance | BindingFlags.Static);
                foreach (FieldInfo field in statics.Where(field => !field.IsLiteral)) field.SetValue(null, null);
                type.TypeInitializer?.Invoke(null, null);
            }
            foreach (Object script in assets.Concat(scripts)) Serialization.Reload(script);
            CallStatics("InitializeOnLoadMethodAttribute");
            foreach (Object asset in assets.Where(asset => asset)) Send(asset, "OnEnable");
            Awaken(scripts.Where(script => script));
        }

        /// <summary>A newly started editor, with no saved games.</summary>
        public static void Restart()
        {
            LoadingPath = null;
            Stop();
            Objects.RemoveAll(found => !found.IsAsset);
            Parts.Clear();
            Reload();
            (Screen.width, Screen.height, Time.unscaledDeltaTime, Time.fixedDeltaTime) = (960, 540, 1 / 60f, 0.02f);
            (Application.isEditor, QualitySettings.activeColorSpace) = (true, ColorSpace.Gamma);
            SystemInfo.graphicsDeviceType = UnityEngine.Rendering.GraphicsDeviceType.Vulkan;
            Directory.Delete(Application.persistentDataPath, true);
        }

        private static void Fill(Scene scene, string? path, LoadSceneMode mode)
        {
            LoadingPath = scene.path;
            if (path != null) Awaken(Read(path, scene));
            LoadingPath = null;
            if (Application.isPlaying) Guard(() => SceneManager.AnnounceLoad(scene, mode));
        }

        private static Object[] Read(string path, Scene home)
        {
            Object[] objects = Project.Read(path).Values.ToArray();
            foreach (GameObject made in objects.OfType<GameObject>()) made.Home = home;
            return objects;
        }

        private static void Unload()
        {
            foreach (GameObject root in Roots.FindAll(root => root.Home != Scene.Lasting)) Destroy(root);
            while (Doomed.Count > 0) Destroy(Doomed.Dequeue());
        }

        private static void CallStatics(string attribute)
        {
            const BindingFlags Statics = BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic;
            foreach (MethodInfo method in PackageTypes.SelectMany(type => type.GetMethods(Statics)))
            {
                if (method.CustomAttributes.Any(found => found.AttributeType.Name == attribute))
                    method.Invoke(null, null);
            }
        }
    }
}
