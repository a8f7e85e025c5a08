#nullable enable
using System.Collections.Generic;
using System.Linq;
using Headless;
using Igra.Components;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.AI;

namespace Igra.Tests
{
    internal static class SurfaceTests
    {
        private static readonly List<Vector3> Corners = new();

        [Test]
        public static void ObstaclesVolumesAndLinksChangeASurfaceTurnedScaledAndFarAway()
        {
            foreach ((Vector3 origin, float degrees, float scale)
                in new[] { (Vector3.zero, 0f, 1f), (new Vector3(4000, 90, -7000), 33, 1.5f) })
            {
                Engine.Play();
                Transform level = new GameObject("Level").transform;
                (level.position, level.rotation, level.localScale) =
                    (origin, Quaternion.Euler(0, degrees, 0), Vector3.one * scale);
                T Put<T>(float x, float y, float z, System.Action<T>? setUp = null) where T : Component =>
                    Scenes.Add<T>(it =>
                {
                    it.transform.SetParent(level, false);
                    setUp?.Invoke(it);
                }, new Vector3(x, y, z));
                Vector3 At(float x, float z) => level.TransformPoint(new Vector3(x, 0, z));
                Put<BoxCollider>(0, -0.5f, 0, it => it.size = new Vector3(16, 1, 8));
                var surface = Scenes.Add<NavigationSurface>();
                float Length() => surface.FindPath(At(-6, 0), At(6, 0), Corners) != Outcome.Found ? -1
                    : Corners.Zip(Corners.Skip(1), Vector3.Distance).Sum() / scale;
                Assert.Near(12, Length(), 0.02f);

                var wall = Put<PathObstacle>(0, 1, 0, it => it.size = new Vector3(1, 2, 9));
                Assert.Equal(-1, Length());
                var door = Put<NavigationLink>(0, 0, 0, it =>
                    (it.startPoint, it.endPoint, it.bidirectional) = (Vector3.left * 2, Vector3.right * 2, false));
                Assert.Near(12, Length(), 0.05f);
                Assert.Equal(Outcome.Partial, surface.FindPath(At(6, 0), At(-6, 0), Corners));
                door.enabled = false;
                Assert.Equal(-1, Length());
                wall.transform.localPosition += Vector3.forward * 3;
                Engine.Frame();
                Assert.True(Length() is > 12.4f and < 13.5f, $"{Length()} round the wall");

                Object.DestroyImmediate(wall.gameObject);
                var mud = Put<AreaVolume>(0, 0, 0);
                surface.SetAreaCost(mud.area, 50);
                Assert.True(Length() > 12.8f);
                Scenes.Reload();
                Assert.True(Length() > 12.8f && surface.GetAreaCost(mud.area) == 50);
                mud.area++;
                Engine.Frame();
                Assert.Near(12, Length(), 0.02f);
                surface.showInGame = true;
                Engine.Frame();
                Assert.NoGarbage(() => surface.FindPath(At(-6, 0), At(6, 0), Corners));
                Scenes.ExpectNoGarbage(20, () => mud.center = Vector3.right * (Time.frameCount % 2));
            }
        }

        [Test]
        public static void ASurfaceIsBakedFromMeshesThatAreLockedOrBatched()
        {
            MeshFilter Show(Mesh mesh, Vector3 at, Vector3 scale) => Scenes.Add<MeshFilter>(it =>
                (it.sharedMesh, it.transform.localScale, it.gameObject.AddComponent<MeshRenderer>().enabled) =
                (mesh, scale, true), at);
            Show(Scenes.LockedCube(), Vector3.down / 2, new Vector3(10, 1, 10)).gameObject.layer = 4;
            // A static batch holds other renderers' triangles too, and all are in the world's space.
            Vector3[] square = { new(0, 0, 0), new(0, 0, 6), new(6, 0, 6), new(6, 0, 0) };
            var batch = new Mesh
            {
                vertices = new[] { 20, 40 }.SelectMany(x => square.Select(at => at + Vector3.right * x)).ToArray(),
            };
            (batch.triangles, batch.Starts) = (new[] { 0, 1, 2, 0, 2, 3, 4, 5, 6, 4, 6, 7 }, new() { 0, 6 });
            batch.UploadMeshData(true);
            MeshRenderer batched = Show(batch, Vector3.up * 7, Vector3.one * 3).GetComponent<MeshRenderer>();
            (batched.isPartOfStaticBatch, batched.subMeshStartIndex) = (true, 1);
            Scenes.Floor(6, Vector3.back * 20);
            foreach (bool isEditor in new[] { true, false })
            {
                Application.isEditor = isEditor;
                var surface = Scenes.Add<NavigationSurface>(it =>
                {
                    it.geometry = SurfaceGeometry.Meshes;
                    it.layerAreas.Add(new LayerArea { layers = 1 << 4, area = 5 });
                });
                Assert.Sequence(new[] { true, false, true, false },
                    new Vector3[] { new(3, 0, 3), new(23, 0, 3), new(43, 0, 3), new(0, 0, -20) }
                    .Select(at => surface.SamplePosition(at, out _, 0.2f)));
                Assert.Equal((5, 0),
                    (surface.Mesh.Nearest(Vector3.zero).Area, surface.Mesh.Nearest(new Vector3(43, 0, 3)).Area));
            }
        }

        [Test]
        public static void ABakeOverFramesEndsWithTheSameMeshAndTakesInLaterChanges()
        {
            Scenes.Floor(40);
            BoxCollider crate = Scenes.Box(new Vector3(5, 1, 5), Vector3.one * 2);
            var (whole, sliced, bakes) =
                (Scenes.Add<NavigationSurface>(), Scenes.Add<NavigationSurface>(it => it.tilesPerFrame = 2), 0);
            sliced.Baked += () => bakes++;
            var agent = Scenes.Add<PathAgent>(it =>
                it.crowd = Scenes.Add<AgentCrowd>(crowd => crowd.map = sliced), Vector3.left * 3);
            agent.SetDestination(Vector3.right);
            Engine.Frames(2);
            Assert.True(sliced.IsBaking && sliced.Progress is > 0 and < 1 && bakes == 0);
            Engine.RunUntil(() => agent.Status == AgentStatus.Arrived, 3);
            List<Vector3> Triangles(MeshMap map)
            {
                var corners = new List<Vector3>();
                map.Mesh.Triangles(corners);
                return corners;
            }
            Assert.Sequence(Triangles(whole), Triangles(sliced));

            BoxCollider shed = Scenes.Box(new Vector3(-15, 1, -15), Vector3.one * 3);
            sliced.Rebake(new Bounds(shed.transform.position, shed.size));
            crate.size = new Vector3(6, 2, 2);
            sliced.Rebake(new Bounds(crate.transform.position, crate.size));
            Assert.True(sliced.SamplePosition(new Vector3(-15, 0, -15), out _, 0.1f));
            Engine.RunUntil(() => bakes == 2, 1);
            Assert.True(!sliced.SamplePosition(new Vector3(-15, 0, -15), out _, 0.1f)
                && !sliced.SamplePosition(new Vector3(7.5f, 0, 5), out _, 0.1f));
            Object.DestroyImmediate(shed.gameObject);
            sliced.tilesPerFrame = 0;
            sliced.Rebake(new Bounds(new Vector3(-15, 1, -15), Vector3.one * 3));
            Assert.True(bakes == 3 && sliced.SamplePosition(new Vector3(-15, 0, -15), out _, 0.1f));
        }

        [Test]
        public static void A2DSurfaceLeadsAnAgentRoundCollidersAtItsOwnDepth()
        {
            Scenes.Add<BoxCollider2D>(it => it.size = new Vector2(1, 6));
            Scenes.Add<NavigationSurface>(it =>
                (it.walker.is2D, it.coverEverything, it.size) = (true, false, Vector3.one * 16));
            Scenes.Add<PathObstacle>(it => it.size = new Vector3(1, 6, 1), new Vector3(0, 6, 4));
            var (agent, lowest) = (Scenes.Add<PathAgent>(null, new Vector3(-4, 0, -3)), 0f);
            agent.SetDestination(new Vector3(4, 0, -3));
            Engine.RunUntil(() => (lowest = Mathf.Min(lowest, agent.transform.position.y)) <= 0
                && agent.Status == AgentStatus.Arrived, 8);
            Assert.Near(new Vector3(4, 0, -3), agent.transform.position, 0.15f);
            Assert.True(lowest < -3.3f && agent.isOnNavMesh);
            Assert.True(agent.Warp(new Vector3(-5, 5, -2)) && agent.transform.position == new Vector3(-5, 5, -2));
        }

        [Test]
        public static void UnitysNavMeshIsLaidOnTheHillThatItCutsThroughAndNotOnTheFloorBelow()
        {
            const int Side = 33;
            var heights = new float[Side, Side];
            float Hill(float x, float z) => 4 * Mathf.Sin(x / 32 * Mathf.PI) * Mathf.Sin(z / 32 * Mathf.PI);
            for (int i = 0; i < heights.Length; i++) heights[i / Side, i % Side] = Hill(i % Side, i / Side) / 10;
            var data = new TerrainData { heightmapResolution = Side, size = new Vector3(32, 10, 32) };
            data.SetHeights(0, 0, heights);
            Scenes.Add<TerrainCollider>(it => it.terrainData = data);
            Vector3[] square =
                { new(0.5f, 0.05f, 0.5f), new(0.5f, 0.05f, 31.5f), new(31.5f, 0.05f, 31.5f), new(31.5f, 0.05f, 0.5f) };
            NavMesh.Baked = new NavMeshTriangulation
            {
                // The upper floor has no collider.
                vertices = square.Concat(square.Select(corner => corner + Vector3.up * 12)).ToArray(),
                indices = new[] { 0, 1, 2, 0, 2, 3, 4, 5, 6, 4, 6, 7 },
                areas = new int[4],
            };
            var (map, agent) =
                (Scenes.Add<NavMeshMap>(), Scenes.Add<PathAgent>(it => it.speed = 9, new Vector3(2, 0, 3)));
            Scenes.Add<PathObstacle>(null, new Vector3(16, 4.6f, 16));
            Assert.True(!map.SamplePosition(new Vector3(16, 4, 16), out _, 0.5f)
                && map.SamplePosition(new Vector3(16, 12, 16), out _, 0.1f));
            agent.SetDestination(new Vector3(30, 0.2f, 29));
            float top = 0;
            Engine.RunUntil(() =>
            {
                Vector3 at = agent.transform.position;
                if (Time.frameCount > 0) Assert.Near(Hill(at.x, at.z), at.y, 0.13f);
                top = Mathf.Max(top, at.y);
                return agent.Status == AgentStatus.Arrived;
            }, 8);
            Assert.True(top > 3.8f && map.Mesh.TriangleCount < 1500, $"{map.Mesh.TriangleCount} triangles");
        }
    }
}
