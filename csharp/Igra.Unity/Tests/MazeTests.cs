#nullable enable
using System.Linq;
using Headless;
using Igra.Components;
using NUnit.Framework;
using UnityEngine;

namespace Igra.Tests
{
    internal static class MazeTests
    {
        [Test]
        public static void TheSampleGeneratesEachKindWithItsSpawnsAndMinimap()
        {
            Engine.Play("MazeSample");
            (MazeLevel level, MazeMinimap map) = (Engine.Find<MazeLevel>(), Engine.Find<MazeMinimap>());
            int generated = 0;
            level.Generated += _ => generated++;
            level.onGenerated.AddListener(_ => generated++);
            Scenes.ExpectNoGarbage();
            foreach (string button in new[] { "Dungeon", "Winding", "Caves", "Flat" })
            {
                Desk.Click(button);
                Bitmap picture = Engine.Photograph($"maze-{button.ToLowerInvariant()}");
                MinimapMarker[] spawned = Engine.All<MinimapMarker>().ToArray();
                Assert.Equal(15, spawned.Length);
                Assert.True(spawned.All(marker => level.Maze.IsFloor(level.WorldToCell(marker.transform.position))));
                Color dot = picture[map.PixelOf(level.Entrance)];
                Assert.True(dot.g > 0.7f && dot.r < 0.4f, "the minimap does not show the entrance");
            }
            Assert.Equal(8, generated);
        }

        [Test]
        public static void CollidersCoverExactlyTheWallsOfAMovedLevel()
        {
            foreach (bool is2D in new[] { false, true })
            {
                var level = Scenes.Add<MazeLevel>(it => (it.is2D, it.cellSize, it.layout.width, it.layout.height) = (is2D, 2, 25, 19), new Vector3(7, 0, 3));
                SceneWorld world = SceneWorld.For(level, is2D);
                level.onGenerated.AddListener(world.Add);
                level.Generate(5);
                Engine.Frames(2);
                Assert.Equal(1, level.GetComponentsInChildren<MeshFilter>(true).Length);
                for (int i = 0; i < 25 * 19; i++)
                {
                    var cell = new Cell(i % 25, i / 25);
                    Assert.Equal(cell, level.WorldToCell(level.CellToWorld(cell)));
                    Assert.Equal(level.Maze[cell] == MazeTile.Wall, world.CheckSphere(level.CellToWorld(cell) + Vector3.up / 2, 0.2f));
                }
            }
        }

        [Test]
        public static void ALevelFollowsTheInspectorAndIsSavedOnlyOnRequest()
        {
            Engine.Open("MazeSample");
            MazeLevel level = Engine.Find<MazeLevel>();
            level.layout.width = 51;
            Engine.Send(level, "OnValidate");
            Engine.Frame();
            Assert.Equal((51, 1), (level.Maze.Width, level.transform.childCount));
            Assert.True(level.Root.GetComponentsInChildren<Transform>(true).All(part => part.gameObject.hideFlags == HideFlags.DontSave));
            byte[] before = level.Maze.Save();
            Scenes.Reload();
            Assert.Sequence(before, level.Maze.Save());
            Assert.Equal(1, Object.Instantiate(level).transform.childCount);
            GameObject kept = level.Root;
            level.KeepAsOrdinaryObjects();
            Object.DestroyImmediate(level.gameObject);
            Mesh mesh = kept.GetComponent<MeshFilter>().sharedMesh!;
            Assert.True(kept.activeInHierarchy && mesh.vertexCount > 0 && (kept.hideFlags | mesh.hideFlags) == HideFlags.None);
        }

        [Test]
        public static void ImpossibleSettingsLeaveTheLevelAndAFullLevelSaysSo()
        {
            var level = Scenes.Drop<MazeLevel>("MazeLevel");
            GameObject root = level.Root;
            level.layout.minRoomSize = 50;
            Assert.Throws<IgraException>("room", () => level.Generate(2));
            Assert.True(level.Root == root && root.activeSelf && level.seed == 1);
            level.layout.minRoomSize = 4;
            level.spawns.scattered.Add(new MazeSpawn { count = 5000 });
            level.look.floorMaterial = Art.MaterialOf(Color.red);
            level.Generate(2);
            Scenes.ExpectLog("of 5000 spawns");
            Mesh floor = level.Root.transform.GetChild(0).GetComponent<MeshFilter>().sharedMesh!;
            Assert.Equal(6 * level.Maze.Terrain().Count(tile => tile == 1), floor.triangles.Length);
        }
    }
}
