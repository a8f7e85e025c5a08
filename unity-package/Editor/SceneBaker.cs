#nullable enable
using System;
using System.Collections.Generic;
using System.IO;
using Igra.Components;
using UnityEditor;
using UnityEditor.SceneManagement;
using UnityEngine;
using UnityEngine.SceneManagement;

namespace Igra.Editor
{
    /// <summary>
    /// Writes a scene's worlds and maps to one file beside it, and points their components at that file.
    /// </summary>
    public static class SceneBaker
    {
        /// <summary>
        /// Returns the file's path. If anything fails, the file and the components stay as they were.
        /// </summary>
        public static string Bake(Scene scene)
        {
            if (Application.isPlaying) throw new InvalidOperationException("Leave Play mode to bake.");
            if (string.IsNullOrEmpty(scene.path))
                throw new InvalidOperationException("Save the scene first. Its bake goes beside it.");
            List<IBakeable> sources = Hierarchy.All<IBakeable>(scene);
            if (sources.Count == 0) throw new InvalidOperationException("The scene has no Scene World or map to bake.");

            var file = new BakedScene();
            var parts = new List<BakedPart>();
            WithProgress(sources, source => parts.Add(BakedPart.Of(source, file)));
            string path = Path.ChangeExtension(scene.path, ".igra.bytes");
            SaveFile.Write(path, file.Save());
            AssetDatabase.ImportAsset(path);

            for (int i = 0; i < sources.Count; i++)
            {
                parts[i].file = AssetDatabase.LoadAssetAtPath<TextAsset>(path);
                Undo.RecordObject((Component)sources[i], "Bake");
                sources[i].Use(parts[i]);
                PrefabUtility.RecordPrefabInstancePropertyModifications((Component)sources[i]);
            }
            EditorSceneManager.MarkSceneDirty(scene);
            return path;
        }

        /// <summary>Throws an <see cref="OperationCanceledException"/> if the user presses Cancel.</summary>
        internal static void WithProgress<T>(List<T> sources, Action<T> bake) where T : IBakeable
        {
            try
            {
                for (int i = 0; i < sources.Count; i++)
                {
                    Baking.Progress = share =>
                    {
                        string name = (sources[i] as Component)!.name;
                        if (EditorUtility.DisplayCancelableProgressBar("Baking", name, (i + share) / sources.Count))
                            throw new OperationCanceledException();
                    };
                    Baking.Progress(0);
                    bake(sources[i]);
                }
            }
            finally
            {
                Baking.Progress = null;
                EditorUtility.ClearProgressBar();
            }
        }

        internal static void BakeAndReport(Scene scene)
        {
            try
            {
                Debug.Log($"Baked {Bake(scene)}. Save the scene to keep using it.");
            }
            catch (OperationCanceledException)
            {
                Debug.Log("The bake was cancelled, and nothing has changed.");
            }
            catch (Exception problem) when (problem is InvalidOperationException || problem is IgraException)
            {
                Debug.LogError($"Nothing was baked. {problem.Message}");
            }
        }

        [MenuItem("Tools/Igra/Bake Scene")]
        private static void BakeActiveScene() => BakeAndReport(SceneManager.GetActiveScene());
    }
}
