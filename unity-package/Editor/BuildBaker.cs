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
                SceneBaker.WithProgress(SourcesToBake(scene), Bake);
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

        private static List<IBakeSource> SourcesToBake(Scene scene)
        {
            var unbaked = new List<IBakeSource>();
            foreach (IBakeSource source in Hierarchy.All<IBakeSource>(scene))
            {
                if (Baking.LeavesOut((Component)source)) continue;
                BakedPart part = source.Part;
                bool isStale = part.ReportIfStale(source);
                if (isStale && !source.BakesWithBuild) part.MarkStale();
                if (source.BakesWithBuild && (isStale || !part.Exists || part.commonPrint == 0)) unbaked.Add(source);
            }
            return unbaked;
        }

        private static void Bake(IBakeSource source)
        {
            var file = new BakedScene();
            BakedPart part = BakedPart.Of(source, file);
            part.built = file.Save();
            source.Use(part);
        }

        // In every scene, since a world or a character may come to it from another.
        private static void NoteColliders(Scene scene)
        {
            Component[] used = EditorUtility.CollectDependencies(scene.GetRootGameObjects())
                .OfType<Component>().ToArray();
            MeshFilter[] drawn = used.Any(part => part is IRendererReader { ReadsRenderers: true })
                ? used.OfType<MeshFilter>().Where(filter => filter.TryGetComponent(out MeshRenderer _)).ToArray()
                : Array.Empty<MeshFilter>();
            List<MeshGeometry> copies = used.Where(part => part is not MeshFilter).Concat(drawn)
                .Select(ColliderReader.MeshOf).Where(mesh => mesh != null && !mesh.isReadable).Distinct()
                .Select(mesh => MeshGeometry.Of(mesh!)).ToList();
            var withoutTrees = new List<Component>();
#if IGRA_TERRAIN
            withoutTrees.AddRange(used.OfType<TerrainCollider>()
                .Where(terrain => !ColliderReader.HasSolidTrees(terrain)));
#endif
            List<MeshFilter> filters = drawn.Intersect(Hierarchy.All<MeshFilter>(scene))
                .Where(filter => filter.sharedMesh != null && !ColliderReader.IsBatched(filter)).ToList();
            if (copies.Count + withoutTrees.Count + filters.Count == 0) return;

            var owner = new GameObject("Igra Collider Notes");
            if (owner.scene != scene) SceneManager.MoveGameObjectToScene(owner, scene);
            ColliderNotes notes = owner.AddComponent<ColliderNotes>();
            (notes.copies, notes.withoutTrees, notes.filters, notes.filterMeshes) =
                (copies, withoutTrees, filters, filters.ConvertAll(filter => filter.sharedMesh!));
        }
    }
}
