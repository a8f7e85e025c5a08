#nullable enable
using System.IO;
using System.Linq;
using System.Reflection;
using Headless;
using Igra.Components;
using NUnit.Framework;
using UnityEngine;

namespace Igra.Tests
{
    /// <summary>What holds for every scene, prefab and component, without their being listed.</summary>
    internal static class PackageTests
    {
        [Test]
        public static void EverySceneOutlastsAReloadAndASecondPlay()
        {
            foreach (string scene in Named(".unity"))
            {
                Engine.Open(scene);
                Engine.Photograph($"{scene}-editing", gizmos: true);
                Engine.Play(scene);
                Engine.Frames(5);
                (int natives, int components) = (IgraLibrary.LiveObjects, IgraBehaviour.Live.Count);
                Scenes.Reload();
                Engine.Frames(5);
                Bitmap picture = Engine.Photograph($"{scene}-reloaded", gizmos: true);
                Color corner = picture[new Vector2(0, picture.Height - 1)];
                Assert.True(picture.Share(color => !color.Equals(corner)) > 0.1f, $"{scene} shows next to nothing");
                Assert.Equal((scene, natives, components), (scene, IgraLibrary.LiveObjects, IgraBehaviour.Live.Count));
                Engine.Stop();
                Assert.Equal((scene, 0), (scene, IgraLibrary.LiveObjects));
                Engine.Play(scene);
                Engine.Frames(5);
                Assert.Equal((scene, natives, components), (scene, IgraLibrary.LiveObjects, IgraBehaviour.Live.Count));
            }
        }

        [Test]
        public static void EveryPrefabRunsAloneInAnEmptyScene()
        {
            foreach (string prefab in Named(".prefab"))
            {
                Engine.Play();
                Scenes.Drop<Transform>(prefab);
                Engine.Frames(3);
                Scenes.Reload();
                Engine.Frames(3);
                Assert.True(Engine.All<IgraBehaviour>()
                    .All(part => part.IsReady || !part.gameObject.activeInHierarchy), prefab);
            }
        }

        [Test]
        public static void EveryAssetLoads()
        {
            foreach (string path in Project.Paths.Where(path => File.Exists($"{path}.json")))
                Assert.True(Project.Read(path, isAsset: false).Count > 0, path);
        }

        [Test]
        public static void EveryShaderHasThePassesForDepthNormalsAndShadows()
        {
            foreach (string shader in Named(".shader"))
            {
                Assert.Sequence(new[] { "DepthOnly", "DepthNormalsOnly", "ShadowCaster" },
                    Project.Asset<Shader>($"{shader}.shader").LightModes);
            }
        }

        [Test]
        public static void EveryFieldInTheInspectorHasATooltip() => Assert.Sequence(new string[0], Project.Assemblies
            .SelectMany(assembly => assembly.GetTypes()).Where(type => type.IsSubclassOf(typeof(Object)))
            .SelectMany(type => Serialization.Fields(type))
            .Where(field => !field.IsDefined(typeof(SavedAttribute)) && !field.IsDefined(typeof(HideInInspector)))
            .Where(field => !field.IsDefined(typeof(TooltipAttribute)))
                .Select(field => $"{field.DeclaringType}.{field.Name}"));

        public static string[] Named(string extension) => Project.Paths
            .Where(path => Path.GetExtension(path) == extension).Select(Path.GetFileNameWithoutExtension).ToArray();
    }
}
