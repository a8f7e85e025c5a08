#nullable enable
using System.IO;
using System.Linq;
using Headless;
using Igra.Components;
using Igra.Editor;
using NUnit.Framework;
using UnityEditor;
using UnityEditor.Build;
using UnityEngine;
using UnityEngine.AI;
using UnityEngine.Rendering;

namespace Igra.Tests
{
    internal static class BakeTests
    {
        [Test]
        public static void ASurfaceBakesWithAProgressBarShowsItselfAndNoticesEachKindOfChange()
        {
            Engine.Open("SkirmishSample");
            var surface = Engine.Find<NavigationSurface>();
            string path = Path.ChangeExtension(Engine.ScenePath, ".igra.bytes");
            var statue = Scenes.Add<MeshCollider>(it => it.sharedMesh = Scenes.LockedCube(), new Vector3(-4, 0.5f, -6));
            surface.cellSize = 0.1f;
            GameObject inspector = Editors.Inspect(surface);
            EditorUtility.CancelIsPressed = true;
            Desk.Click("Bake");
            Assert.True(!File.Exists(path) && !EditorUtility.ShowsProgress && IgraLibrary.LiveObjects == 0);
            EditorUtility.CancelIsPressed = false;
            EditorUtility.Progress.Clear();
            Desk.Click("Bake");
            Assert.True(EditorUtility.Progress.Count > 3 && !EditorUtility.ShowsProgress);
            Assert.Sequence(EditorUtility.Progress.OrderBy(share => share), EditorUtility.Progress);
            Object.DestroyImmediate(inspector);
            Assert.True(Engine.Photograph("surface-baked", gizmos: true)
                .Share(color => color.b > 0.55f && color.r < 0.35f) > 0.2f);

            bool IsStale()
            {
                GameObject shown = Editors.Inspect(surface);
                Object.DestroyImmediate(shown);
                return Desk.Sees("The scene has changed");
            }
            void Notices(System.Action<float> change)
            {
                Assert.True(!IsStale());
                change(1);
                Assert.True(IsStale());
                change(-1);
            }
            BoxCollider pillar = Engine.All<BoxCollider>().Single(box => box.name == "Pillar");
            Notices(by => pillar.transform.parent!.position += Vector3.up * (by / 64));
            Notices(by => pillar.size += Vector3.right * by);
            Notices(by => pillar.enabled = by < 0);
            Notices(by => surface.walker.stepOffset += by / 4);
            Notices(by => statue.sharedMesh!.Vertices[0] = -statue.sharedMesh.Vertices[0]);
            Engine.Find<PathObstacle>().transform.position += Vector3.one;
            Assert.True(!IsStale());

            pillar.transform.position += Vector3.back * 3;
            Engine.PlayOpenScene();
            Scenes.ExpectLog("since \"Navigation\" was baked");
            Scenes.ExpectLog("since \"Fog\" was baked");
            Assert.True(surface.SamplePosition(new Vector3(-7, 0, 3), out _, 0.1f)
                && !surface.SamplePosition(new Vector3(-7, 0, 0), out _, 0.1f));
            File.Delete(path);
        }

        [Test]
        public static void ABuildBakesSoThatAServerHasLockedMeshesTreesAndNoEditorOnlyObjects()
        {
            Engine.Open();
            var floor = Scenes.Add<MeshCollider>(it => (it.sharedMesh, it.transform.localScale) =
                (Scenes.LockedCube(), new Vector3(9, 1, 9)), new Vector3(-9, -0.5f, 0));
            (TerrainCollider forest, TerrainCollider bare) = (CollisionTests.Forest(), CollisionTests.Forest());
            (bare.transform.position, bare.HasTrees) = (Vector3.back * 40, false);
            var rock = Scenes.Add<MeshCollider>(it => it.sharedMesh = Scenes.LockedCube());
            rock.gameObject.AddComponent<MirroredObject>();
            foreach (Object part in Cloning.Parts(rock.gameObject)) part.IsAsset = true;
            Scenes.Add<GoneObjects>().objects.Add(rock.gameObject);
            BoxCollider guide = Scenes.Box(new Vector3(-9, 1, 0), Vector3.one * 2);
            guide.gameObject.tag = "EditorOnly";
            var (world, surface) = (Scenes.Add<SceneWorld>(),
                Scenes.Add<NavigationSurface>(it => (it.cellSize, it.tilesPerFrame) = (0.4f, 1)));
            Scenes.BuildAndPlay();

            // Without a bake that it trusted, it would be baking over frames.
            Assert.True(!surface.IsBaking && surface.SamplePosition(new Vector3(-9, 0, 0), out _, 0.1f));
            Assert.True(!surface.SamplePosition(new Vector3(8, 0, 30), out _, 0.3f)
                && surface.SamplePosition(new Vector3(8, 0, -10), out _, 0.3f));
            Assert.True(world.Raycast(new Vector3(0, 5, 30), Vector3.right, out SceneHit hit)
                && hit.collider == forest);
            Assert.True(world.Raycast(new Vector3(15, 5, 5), Vector3.down, out hit) && hit.id == world.IdOf(forest)
                && world.World.Count == 4);
            MeshCollider spawned = Object.Instantiate(rock, Vector3.up * 30, Quaternion.identity);
            floor.transform.localScale = new Vector3(9, 3, 9);
            Engine.Frame();
            Assert.True(world.Raycast(Vector3.up * 40, Vector3.down, out hit) && hit.collider == spawned);
            Assert.True(world.Raycast(new Vector3(-9, 9, 0), Vector3.down, out hit)
                && Mathf.Abs(hit.point.y - 1) < 0.001f);

            // One that came from a bundle.
            GameObject stranger =
                Scenes.Add<MeshCollider>(it => it.sharedMesh = Scenes.LockedCube(), Vector3.up * 60).gameObject;
            world.Add(stranger);
            Scenes.ExpectLog("cannot be read in this player; turn on its Read/Write");
            SystemInfo.graphicsDeviceType = GraphicsDeviceType.Vulkan;
            world.Refresh(stranger);
            Assert.True(world.Raycast(Vector3.up * 70, Vector3.down, out hit)
                && Mathf.Abs(hit.distance - 9.5f) < 0.001f);
        }

        [Test]
        public static void APlayerReadsTheSceneAgainWhereAScriptHasBuiltOnItOrAsks()
        {
            foreach (bool buildsFirst in new[] { true, false })
            {
                Application.isEditor = true;
                Engine.Open();
                Scenes.Floor(20);
                var grid = Scenes.Add<SceneGrid>(it => it.size = Vector3.one * 16);
                Scenes.Add<Builder>(it => it.enabled = buildsFirst);
                Scenes.BuildAndPlay();
                Assert.Equal(buildsFirst, grid.CostAt(new Vector3(0.9f, 0, 0.2f)) == 0);
                Engine.Find<Builder>().enabled = true;
                grid.Rebuild();
                Assert.Equal(0, grid.CostAt(new Vector3(0.9f, 0, 0.2f)));
            }
        }

        [Test]
        public static void ABuildReplacesAStaleBakeAndStopsAtOneThatFails()
        {
            Engine.Open("PathfindingSample");
            var (grid, world) = (Engine.Find<SceneGrid>(), Scenes.Add<SceneWorld>());
            string path = SceneBaker.Bake(grid.gameObject.scene);
            byte[] before = File.ReadAllBytes(path);
            BoxCollider wall = Engine.All<BoxCollider>().First(box => box.name == "Wall 1");
            wall.center += Vector3.up * 50;
            Scenes.BuildAndPlay();
            Scenes.ExpectLog("since \"Navigation\" was baked");
            Scenes.ExpectLog("since \"SceneWorld\" was baked");
            Assert.True(grid.CostAt(wall.transform.position) == 1
                && world.CheckSphere(wall.transform.TransformPoint(wall.center), 0.1f));
            Assert.Sequence(before, File.ReadAllBytes(path));
            File.Delete(path);

            Application.isEditor = true;
            Engine.Open("PathfindingSample");
            Engine.Find<SceneGrid>().cellSize = 1e-4f;
            Assert.Throws<BuildFailedException>("could not bake", Scenes.BuildAndPlay);
        }

        [Test]
        public static void APlainLevelKeepsItsLockedMeshesForAWorldThatComesLater()
        {
            Engine.Open();
            Scenes.Floor(20);
            Scenes.BuildAndPlay();
            Assert.Equal(1, Engine.Roots.Count);

            Application.isEditor = true;
            Engine.Open();
            var floor = Scenes.Add<MeshCollider>(it => it.sharedMesh = Scenes.LockedCube());
            Scenes.BuildAndPlay();
            Assert.True(Scenes.Add<SceneWorld>().Raycast(Vector3.up * 5, Vector3.down, out SceneHit hit)
                && hit.collider == floor);
        }

        [Test]
        public static void AServerBakesASurfaceOfLockedMeshesAgainWhetherOrNotTheyAreBatched()
        {
            foreach (bool isStatic in new[] { false, true })
            {
                Application.isEditor = true;
                Engine.Open();
                var floor = Scenes.Add<MeshFilter>(it => (it.sharedMesh, it.transform.localScale) =
                    (Scenes.LockedCube(), new Vector3(10, 1, 10)), new Vector3(20, 2.5f, 0));
                MeshRenderer look = floor.gameObject.AddComponent<MeshRenderer>();
                var surface = Scenes.Add<NavigationSurface>(it => it.geometry = SurfaceGeometry.Meshes);
                Scenes.Build();
                // Unity batches after the package's hook, into a mesh that has Read/Write off.
                if (isStatic) (floor.sharedMesh, look.isPartOfStaticBatch) = (Scenes.LockedCube(), true);
                Engine.PlayOpenScene();
                var spot = new Vector3(23, 3, 3);
                surface.Rebake(new Bounds(spot, Vector3.one * 4));
                Assert.True(surface.SamplePosition(spot, out _, 0.2f), "after Rebake");
                surface.Rebuild();
                Assert.True(surface.SamplePosition(spot, out _, 0.2f), "after Rebuild");
            }
        }

        [Test]
        public static void APlayerReadsUnitysNavMeshAgainIfItHadChangedBeforeTheBuild()
        {
            static NavMeshTriangulation Square(float x) => new()
            {
                vertices = new Vector3[] { new(x, 0, 0), new(x, 0, 4), new(x + 4, 0, 4), new(x + 4, 0, 0) },
                indices = new[] { 0, 1, 2, 0, 2, 3 },
                areas = new int[2],
            };
            foreach ((bool isStale, bool playerHasOne) in new[] { (true, true), (true, false), (false, true) })
            {
                Application.isEditor = true;
                Engine.Open("Match3Sample");
                NavMesh.Baked = Square(0);
                var map = Scenes.Add<NavMeshMap>();
                string path = SceneBaker.Bake(map.gameObject.scene);
                if (isStale) NavMesh.Baked = Square(10);
                Scenes.Build();
                File.Delete(path);
                if (isStale) Scenes.ExpectLog("since \"NavMeshMap\" was baked");
                NavMesh.Baked = null;
                if (playerHasOne) NavMesh.Baked = Square(10);
                Engine.PlayOpenScene();
                bool isRead = isStale && playerHasOne;
                Assert.Equal((!isRead, isRead), (map.SamplePosition(new Vector3(2, 0, 2), out _, 0.1f),
                    map.SamplePosition(new Vector3(12, 0, 2), out _, 0.1f)));
            }
        }

        private sealed class Builder : MonoBehaviour
        {
            private void OnEnable() => Scenes.Box(Vector3.up, Vector3.one * 2);
        }
    }
}
