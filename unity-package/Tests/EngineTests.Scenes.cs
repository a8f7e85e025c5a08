#nullable enable
using System.Collections;
using Igra.Components;
using NUnit.Framework;
using Unity.Collections;
using UnityEngine;
using UnityEngine.TestTools;

namespace Igra.PlayTests
{
    // How Igra reads a scene and keeps time with it.
    public sealed partial class EngineTests
    {
        [Test]
        public void AMeshWithoutReadWriteIsMirroredAndBaked()
        {
            using var stage = new Stage();
            Mesh cube = Object.Instantiate(Art.MeshOf(Shape.Cube));
            MeshCollider floor = stage.Add<MeshCollider>();
            (floor.sharedMesh, floor.transform.localScale) = (cube, new Vector3(8, 1, 8));
            (SceneWorld world, NavigationSurface surface) = (stage.Add<SceneWorld>(), stage.Add<NavigationSurface>());
            world.enabled = surface.enabled = false;
            stage.Open();
            cube.UploadMeshData(true);
            Assert.IsTrue(world.Raycast(Vector3.up * 3, Vector3.down, out SceneHit hit), "The ray missed.");
            Assert.AreEqual(2.5, hit.distance, 0.001);
            Assert.IsTrue(surface.SamplePosition(Vector3.up / 2, out _, 0.1f), "There is no floor.");
            Object.DestroyImmediate(cube);
        }

        [Test]
        public void AnEdgeHasItsRadius()
        {
            using var stage = new Stage();
            (SceneWorld world, EdgeCollider2D edge) = (stage.Add<SceneWorld>(), stage.Add<EdgeCollider2D>());
            (world.is2D, edge.points, edge.edgeRadius) = (true, new[] { Vector2.zero, Vector2.right * 4 }, 0.5f);
            stage.Open();
            Assert.IsTrue(world.Raycast(new Vector3(2, 3, 0), Vector3.down, out SceneHit hit), "The ray missed.");
            Assert.AreEqual(2.5, hit.distance, 0.03);
        }

#if IGRA_TERRAIN
        [Test]
        public void TreesAreWhereUnitysPhysicsHasThem()
        {
            using var stage = new Stage();
            // It is on Ignore Raycast, so only its copies are hit. A tree needs a renderer.
            var prefab = new GameObject("Tree", typeof(MeshFilter), typeof(MeshRenderer)) { layer = 2 };
            (prefab.GetComponent<MeshFilter>().sharedMesh, prefab.GetComponent<MeshRenderer>().sharedMaterial) =
                (Art.MeshOf(Shape.Cube), Art.MaterialOf(Color.green));
            BoxCollider trunk = prefab.AddComponent<BoxCollider>();
            (trunk.center, trunk.size) = (new Vector3(0, 2, -1), new Vector3(1, 4, 1));
            var data = new TerrainData { heightmapResolution = 33, size = new Vector3(32, 10, 32) };
            data.treePrototypes = new[] { new TreePrototype { prefab = prefab } };
            data.treeInstances = new[] { new TreeInstance
            {
                position = new Vector3(0.5f, 0, 0.5f),
                widthScale = 2,
                heightScale = 3,
                rotation = 1,
            } };
            stage.Add<TerrainCollider>().terrainData = data;
            SceneWorld world = stage.Add<SceneWorld>();
            stage.Open();
            int hits = 0;
            for (float z = 10.1f; z < 22; z += 0.5f)
            {
                var ray = new Ray(new Vector3(1, 5, z), new Vector3(1, 0.01f, 0));
                bool expected = Physics.Raycast(ray, out RaycastHit unitys);
                Assert.IsTrue(expected == world.Raycast(ray, out SceneHit igras),
                    $"Only one of them met a tree at z = {z}.");
                if (expected) Assert.AreEqual(unitys.distance, igras.distance, 0.02);
                hits += expected ? 1 : 0;
            }
            Assert.IsTrue(hits > 2, "Too few rays hit to tell.");
            Object.DestroyImmediate(prefab);
            Object.DestroyImmediate(data);
        }
#endif

        [Test]
        public void AWorldsStepWaitsForItsJob()
        {
            using var stage = new Stage();
            (BoxCollider crate, SceneWorld world) =
                (stage.Add<BoxCollider>(Vector3.forward * 5), stage.Add<SceneWorld>());
            stage.Open();
            using var rays = new NativeArray<RayQuery>(4096, Allocator.TempJob);
            using var hits = new NativeArray<Hit>(rays.Length, Allocator.TempJob);
            rays.AsSpan().Fill(new RayQuery(Vector3.zero, Vector3.forward));
            world.ScheduleRaycasts(rays, hits);
            crate.transform.position = Vector3.forward * 9;
            world.Step(0);
            Assert.AreEqual(4.5, hits[hits.Length - 1].Distance, 0.001);
            Assert.IsTrue(world.Raycast(Vector3.zero, Vector3.forward, out SceneHit hit)
                && hit.distance > 8, "The move was missed.");
        }

        [UnityTest]
        public IEnumerator AgentsCrossACarvedSurfaceInAJobAndAtAFixedStep()
        {
            foreach (bool isFixed in new[] { false, true })
            {
                using var stage = new Stage();
                stage.Add<BoxCollider>(Vector3.down / 2).size = new Vector3(20, 1, 20);
                stage.Add<PathObstacle>().size = new Vector3(1, 4, 6);
                (AgentCrowd crowd, PathAgent agent) = (stage.Add<AgentCrowd>(), stage.Add<PathAgent>(Vector3.left * 4));
                (crowd.map, crowd.fixedStep, crowd.stepInJob, agent.crowd, agent.speed) =
                    (stage.Add<NavigationSurface>(), isFixed, true, crowd, 8);
                stage.Open();
                agent.SetDestination(Vector3.right * 4);
                float widest = 0;
                for (float end = Time.time + 10; agent.Status != AgentStatus.Arrived && Time.time < end;)
                {
                    widest = Mathf.Max(widest, Mathf.Abs(agent.transform.position.z));
                    yield return null;
                }
                Assert.AreEqual(0, Vector3.Distance(Vector3.right * 4, agent.transform.position), 0.4);
                Assert.IsTrue(widest > 3, "It went through the obstacle.");
            }
        }

        [UnityTest]
        public IEnumerator TicksRepeatAfterARollbackWhateverWasDrawnBetweenThem()
        {
            using var stage = new Stage();
            stage.Add<BoxCollider>(Vector3.down / 2).size = new Vector3(20, 1, 20);
            (SceneWorld world, AgentCrowd crowd) = (stage.Add<SceneWorld>(), stage.Add<AgentCrowd>());
            (PathAgent agent, SceneRollback rollback) = (stage.Add<PathAgent>(), stage.Add<SceneRollback>());
            stage.Add<BoxCollider>(Vector3.up, agent);
            crowd.transform.localRotation = Quaternion.Euler(0, 33, 0);
            CharacterMover hero = stage.Add<CharacterMover>(new Vector3(3, 2, 3), crowd);
            (agent.crowd, hero.world, hero.steerWithKeys, hero.Walk) = (crowd, world, false, Vector3.left);
            rollback.Ticking += tick => agent.SetDestination(Quaternion.Euler(0, 9 * tick, 0) * Vector3.right * 5);
            stage.Open();
            while (rollback.Tick < 30) yield return null;

            (int now, ulong hash) = (rollback.Tick, rollback.Hash(rollback.Tick));
            for (int tick = now - 20; tick < now; tick++)
            {
                rollback.ReplayFrom(tick);
                Assert.IsTrue(hash == rollback.Hash(now), $"The replay from tick {tick} differs.");
            }
            Assert.IsTrue(hash != rollback.Hash(now - 1), "Nothing moved.");
        }

        [UnityTest]
        public IEnumerator ColouredInstancesSpritesAndFogDrawWithoutErrors()
        {
            using var stage = new Stage();
            InstanceBatch batch = stage.Add<InstanceBatch>();
            (SourceGrid map, SpriteCrowd sprites, SceneFog fog) =
                (stage.Add<SourceGrid>(), stage.Add<SpriteCrowd>(), stage.Add<SceneFog>());
            (batch.count, batch.varyColor, sprites.count, sprites.map, fog.map) = (1200, true, 100, map, map);
            stage.Add<FogViewer>(new Vector3(4, 0, 4)).fog = fog;
            stage.Open();
            yield return null;
            yield return null;
            Assert.IsTrue(sprites.GetComponentInChildren<MeshFilter>().sharedMesh!.bounds.size.x > 10,
                "The sprites have no mesh.");
            Assert.IsTrue(fog.IsVisible(0, new Vector3(6, 0, 6))
                && fog.Texture.width == map.Grid.Width, "The fog has not lifted.");
        }
    }
}
