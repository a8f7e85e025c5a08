#nullable enable
using System;
using System.Linq;
using Headless;
using UnityEngine;
using UnityEngine.Tilemaps;
using Object = UnityEngine.Object;

namespace Igra.Tests
{
    /// <summary>What the tests of every component do to a scene.</summary>
    internal static partial class Scenes
    {
        /// <summary>Drags a prefab into the scene.</summary>
        public static T Drop<T>(string prefab, Vector3 position = default) =>
            Object.Instantiate(Project.Asset<GameObject>($"{prefab}.prefab"), position, Quaternion.identity)
                .GetComponent<T>();

        /// <summary>A new object with a component that is set up before it wakes.</summary>
        public static T Add<T>(Action<T>? setUp = null, Vector3 position = default) where T : Component
        {
            var owner = new GameObject(typeof(T).Name);
            owner.SetActive(false);
            owner.transform.position = position;
            T component = owner.AddComponent<T>();
            setUp?.Invoke(component);
            owner.SetActive(true);
            return component;
        }

        /// <summary>A static box.</summary>
        public static BoxCollider Box(Vector3 center, Vector3 size) => Add<BoxCollider>(it => it.size = size, center);

        /// <summary>A square of ground whose top is centred on a point.</summary>
        public static BoxCollider Floor(float side, Vector3 top = default) =>
            Box(top + Vector3.down / 2, new Vector3(side, 1, side));

        /// <summary>Runs the build's hooks on the open scene, and then plays it as a dedicated server would.</summary>
        public static void BuildAndPlay()
        {
            Build();
            Engine.PlayOpenScene();
        }

        /// <summary>Turns the open scene into a server's copy of it.</summary>
        public static void Build()
        {
            Editors.Make<UnityEditor.Build.IProcessSceneWithReport>("BuildBaker")
                .OnProcessScene(UnityEngine.SceneManagement.SceneManager.GetActiveScene(),
                    new UnityEditor.Build.Reporting.BuildReport());
            foreach (GameObject root in Engine.Roots.FindAll(root => root.CompareTag("EditorOnly")))
                Object.DestroyImmediate(root);
            (Application.isEditor, SystemInfo.graphicsDeviceType) =
                (false, UnityEngine.Rendering.GraphicsDeviceType.Null);
        }

        public static Tilemap AddTilemap(GridLayout.CellLayout layout = default)
        {
            Grid grid = Add<Grid>(it => it.cellLayout = layout);
            if (layout == GridLayout.CellLayout.Isometric) grid.cellSize = new Vector3(2, 1, 1);
            return Add<Tilemap>(it => it.transform.SetParent(grid.transform, false));
        }

        /// <summary>A mesh with Read/Write off.</summary>
        public static Mesh LockedCube()
        {
            Mesh cube = Object.Instantiate(Components.Art.MeshOf(Components.Shape.Cube));
            cube.UploadMeshData(true);
            return cube;
        }

        /// <summary>The console holds one warning or error with this text, which is then forgiven.</summary>
        public static void ExpectLog(string text) => Assert.True(
            Debug.Complaints.RemoveAll(complaint => complaint.Contains(text)) == 1,
                $"expected one message with \"{text}\"");

        public static void ExpectNoGarbage(int frames = 30, Action? eachFrame = null)
        {
            long before = 0;
            for (int frame = -3; frame < frames; frame++)
            {
                if (frame == 0) before = GC.GetAllocatedBytesForCurrentThread();
                eachFrame?.Invoke();
                Engine.Frame();
            }
            long garbage = GC.GetAllocatedBytesForCurrentThread() - before;
            Assert.True(garbage == 0, $"{garbage} bytes of garbage in {frames} frames");
        }

        /// <summary>
        /// Reloads scripts, and checks that nothing native, and no mesh or material, is left meanwhile.
        /// </summary>
        public static void Reload() => Engine.Reload(() =>
        {
            Assert.Equal((0, 0), (IgraLibrary.LiveObjects, JobSystem.Outstanding));
            Assert.Sequence(Array.Empty<Object>(),
                Engine.All<Object>().Where(left => left.hideFlags != HideFlags.None));
        });
    }
}
