#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using Igra.Components;
using UnityEditor;
using UnityEditor.Build;
using UnityEditor.Build.Reporting;
using UnityEngine;
using UnityEngine.SceneManagement;

namespace Igra.Editor
{
    /// <summary>
    /// Gives the player's copy of each scene a current bake, and what only the editor can read of its colliders. The
    /// project's own scenes and files stay as they are.
    /// </summary>
    internal sealed class BuildBaker : IProcessSceneWithReport
    {
        // Before static batching, which replaces the renderers' meshes.
        public int callbackOrder => -10;

        public void OnProcessScene(Scene scene, BuildReport? report)
        {
            // Unity also calls this on entering Play, where the components read the scene for themselves.
            if (Application.isPlaying) return;
            Baking.IsForPlayer = true;
            try
            {
                NoteColliders(scene);
                SceneBaker.WithProgress(Hierarchy.All<IBakeSource>(scene).FindAll(NeedsBake), Bake);
            }
            catch (Exception problem)
                when (problem is InvalidOperationException or OperationCanceledException or IgraException)
            {
                // Any other exception would be logged, and the build would go on.
                throw new BuildFailedException($"Igra could not bake {scene.path}. {problem.Message}");
            }
            finally
            {
                Baking.IsForPlayer = false;
            }
        }

        private static bool NeedsBake(IBakeSource source) => !Baking.LeavesOut((Component)source)
            && (source.Part.ReportIfStale(source) || !source.Part.Exists || source.Part.commonPrint == 0)
            && source.BakesWithBuild;

        private static void Bake(IBakeSource source)
        {
            var file = new BakedScene();
            BakedPart part = BakedPart.Of(source, file);
            part.built = file.Save();
            source.Use(part);
        }

        private static void NoteColliders(Scene scene)
        {
            Component[] used = EditorUtility.CollectDependencies(scene.GetRootGameObjects())
                .OfType<Component>().ToArray();
            if (!used.Any(part => part is IBakeable or IMoving)) return;
            var owner = new GameObject("Igra Collider Notes");
            if (owner.scene != scene) SceneManager.MoveGameObjectToScene(owner, scene);
            ColliderNotes notes = owner.AddComponent<ColliderNotes>();
            IEnumerable<Mesh?> meshes = used.Where(part => part is not MeshFilter).Select(ColliderReader.MeshOf);
            notes.copies.AddRange(meshes.Where(mesh => mesh != null && !mesh.isReadable).Distinct()
                .Select(mesh => MeshGeometry.Of(mesh!)));
#if IGRA_TERRAIN
            notes.withoutTrees.AddRange(used.OfType<TerrainCollider>()
                .Where(terrain => !ColliderReader.HasSolidTrees(terrain)));
#endif
        }
    }
}
