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

        public static void ExpectNoGarbage(int frames = 30)
        {
            Engine.Frames(3);
            long before = GC.GetAllocatedBytesForCurrentThread();
            Engine.Frames(frames);
            long garbage = GC.GetAllocatedBytesForCurrentThread() - before;
            Assert.True(garbage == 0, $"{garbage} bytes of garbage in {frames} frames");
        }

        /// <summary>
        /// Reloads scripts, and checks that nothing native, and no mesh or material, is left meanwhile.
        /// </summary>
        public static void Reload() => Engine.Reload(() =>
        {
            Assert.Equal(0, IgraLibrary.LiveObjects);
            Assert.Sequence(Array.Empty<Object>(),
                Engine.All<Object>().Where(left => left.hideFlags != HideFlags.None));
        });
    }
}
