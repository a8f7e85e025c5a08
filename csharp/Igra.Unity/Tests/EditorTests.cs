#nullable enable
using System;
using System.IO;
using System.Linq;
using Headless;
using Igra.Components;
using Igra.Editor;
using NUnit.Framework;
using UnityEditor.Build;
using UnityEngine;
using Object = UnityEngine.Object;

namespace Igra.Tests
{
    internal static class EditorTests
    {
        [Test]
        public static void ABakeGivesPlayersAndServersTheSameIdsAndTheLockedMeshes()
        {
            Engine.Open("PathfindingSample");
            var statue = Scenes.Add<MeshCollider>(it => (it.sharedMesh, it.name) = (Scenes.LockedCube(), "Statue"),
                new Vector3(0, 0.5f, 5));
            var world = Scenes.Add<SceneWorld>();
            ShowInspector(world);
            Desk.Click("Bake");
            string path = Path.ChangeExtension(Engine.ScenePath, ".igra.bytes");
            byte[] bytes = File.ReadAllBytes(path);
            Assert.Sequence(bytes, File.ReadAllBytes(SceneBaker.Bake(world.gameObject.scene)));

            // The scene moves on after the bake.
            Object.DestroyImmediate(Engine.All<BoxCollider>().First(box => box.name == "Wall 1").gameObject);
            var crate = Scenes.Add<BoxCollider>(null, Vector3.up * 20);
            Engine.PlayOpenScene();
            Assert.True(world.Raycast(new Vector3(0, 9, 5), Vector3.down, out SceneHit hit) && hit.collider == statue);
            Assert.True(world.IdOf(crate) != IgraLibrary.NoId && !world.CheckSphere(new Vector3(-4, 1, -5), 0.1f));
            Assert.Equal(0, Engine.Find<SceneGrid>().CostAt(new Vector3(0.3f, 0, 5)));

            BakedScene file = BakedScene.Load(bytes);
            using CollisionWorld server = file.LoadWorld();
            using PathGrid grid = file.LoadGrid();
            Assert.Equal(hit.id, server.Raycast(new Vector3(0, 9, 5), Vector3.down).Id);
            Assert.Equal("Statue", file.ColliderNames()[server.Get(hit.id).User]);
            Assert.Equal(0, grid[grid.WorldToCell(new Vector3(0.3f, 0, 5))]);
        }

        [Test]
        public static void ABakeThatFailsChangesNothing()
        {
            Engine.Open("CollisionSample");
            Scenes.Add<NavMeshMap>();
            ShowInspector(Engine.Find<SceneWorld>());
            Desk.Click("Bake");
            Scenes.ExpectLog("Nothing was baked. \"NavMeshMap\" found no NavMesh");
            Assert.True(!File.Exists(Path.ChangeExtension(Engine.ScenePath, ".igra.bytes")));
        }

        [Test]
        public static void TheWindowShowsLiveObjectsAndRunsTheSelfTest()
        {
            Engine.Play("PathfindingSample");
            Object window = Make<ScriptableObject>("IgraWindow");
            Scenes.Add<Panel>().Draw = () => Engine.Send(window, "OnGUI");
            Engine.Frame();
            Assert.True(Desk.Sees("Native objects: 2") && Desk.Sees("SceneGrid: Navigation"));
            Assert.True(IgraLibrary.AllocatedBytes > 0);
            Assert.True(Desk.Sees($"Native memory: {IgraLibrary.AllocatedBytes / 1e6:F2} MB"));
            Desk.Click("Self-Test");
            Assert.True(Desk.Sees($"Passed, with the hash {IgraLibrary.SelfTest():x16}"));
        }

        [Test]
        public static void TheLinkerIsGivenItsRules() => Assert.True(File.ReadAllText(
            Make<IUnityLinkerProcessor>("LinkerRules").GenerateAdditionalLinkXmlFile(null!, null!))
            .Contains($"fullname=\"{typeof(KdTree).Assembly.GetName().Name}\""));

        private static T Make<T>(string type) =>
            (T)Activator.CreateInstance(typeof(SceneBaker).Assembly.GetType($"Igra.Editor.{type}"));

        private static void ShowInspector(Object target)
        {
            var inspector = Make<UnityEditor.Editor>("IgraInspector");
            inspector.target = target;
            Scenes.Add<Panel>().Draw = inspector.OnInspectorGUI;
            Engine.Frame();
        }

        [ExecuteAlways]
        private sealed class Panel : MonoBehaviour
        {
            public Action? Draw { get; set; }

            private void OnGUI() => Draw?.Invoke();
        }
    }
}
