#nullable enable
using System.Collections;
using Igra.Components;
using NUnit.Framework;
using Unity.Collections;
using Unity.Jobs;
using UnityEngine;
using UnityEngine.TestTools;
using UnityEngine.Tilemaps;

namespace Igra.PlayTests
{
    /// <summary>What only Unity itself can confirm: the plugin loads, and Igra agrees with the engine.</summary>
    public sealed partial class EngineTests
    {
        [Test]
        public void TheLibraryLoadsAndPassesItsSelfTest()
        {
            Assert.IsTrue(LibraryCheck.Passes(), "The library did not load.");
            Assert.IsTrue(IgraLibrary.SelfTest() != 0, "The self-test gave no hash.");
        }

        [Test]
        public void TheShaderCompiles() => Assert.IsTrue(
            !SystemInfo.supportsInstancing || Art.MaterialOf(Color.white).shader.isSupported,
                "Igra/Flat is not supported.");

        [Test]
        public void RaysAgreeWithUnitysPhysicsOnScaledColliders()
        {
            using var stage = new Stage();
            var (world, random, hits) = (stage.Add<SceneWorld>(), new SeededRandom(1), 0);
            for (int i = 0; i < 24; i++)
            {
                Vector3 place = random.NextDirection() * 6, center = random.NextDirection() * 0.3f;
                Collider collider = i % 2 == 0 ? stage.Add<BoxCollider>(place)
                    : (Collider)stage.Add<SphereCollider>(place);
                if (collider is BoxCollider box) box.center = center;
                if (collider is SphereCollider ball) ball.center = center;
                collider.transform.localRotation = Quaternion.Euler(random.NextDirection() * 180);
                collider.transform.localScale = Vector3.one * 2 + random.NextDirection();
                (collider.isTrigger, collider.gameObject.layer) = (i % 5 == 0, i % 7 == 0 ? 2 : 0);
            }
            stage.Open();
            Physics.SyncTransforms();
            for (int i = 0; i < 500; i++)
            {
                var ray = new Ray(random.NextDirection() * random.NextFloat(0, 8), random.NextDirection());
                bool expected = Physics.Raycast(ray, out RaycastHit unitys);
                Assert.IsTrue(expected == world.Raycast(ray, out SceneHit igras), $"Only one of them met ray {i}.");
                if (!expected) continue;
                Assert.IsTrue(unitys.collider == igras.collider, $"Ray {i} met another collider.");
                Assert.AreEqual(unitys.distance, igras.distance, 0.01);
                hits++;
            }
            Assert.IsTrue(hits > 50, "Too few rays hit to tell.");
        }

        [Test]
        public void APolygonOnATurnedRigidbodyIsWhereUnityHasIt()
        {
            using var stage = new Stage();
            SceneWorld world = stage.Add<SceneWorld>();
            Rigidbody2D body = stage.Add<Rigidbody2D>(new Vector3(10, 0, 0));
            PolygonCollider2D wedge = stage.Add<PolygonCollider2D>(new Vector3(2, 0, 0), body);
            (world.is2D, body.bodyType, body.transform.localRotation) =
                (true, RigidbodyType2D.Kinematic, Quaternion.Euler(0, 0, 90));
            (wedge.points, wedge.transform.localScale) =
                (new[] { Vector2.zero, Vector2.right, Vector2.up }, new Vector3(2, 3, 1));
            stage.Open();
            Assert.IsTrue(world.Raycast(new Vector3(0, 3, 0), Vector3.right, out SceneHit hit), "The ray missed.");
            Assert.AreEqual(8.5, hit.distance, 0.03);
        }

        [Test]
        public void CellsAreWhereTheTilemapHasThem()
        {
            Tile tile = ScriptableObject.CreateInstance<Tile>();
            for (int kind = 0; kind < 9; kind++)
            {
                using var stage = new Stage();
                Grid layout = stage.Add<Grid>(new Vector3(3, -2, 1));
                (layout.cellLayout, layout.cellSwizzle) =
                    ((GridLayout.CellLayout)(kind % 3), (GridLayout.CellSwizzle)(kind / 3));
                layout.cellSize = new Vector3(1.5f, 0.8f, 1);
                (Tilemap tiles, TilemapGrid map) = (stage.Add<Tilemap>(default, layout), stage.Add<TilemapGrid>());
                map.ground.Add(tiles);
                stage.Open();
                for (int i = 0; i < 25; i++) tiles.SetTile(new Vector3Int(i % 5 - 4, i / 5 - 3, 0), tile);
                map.Rebuild();
                for (int i = 0; i < 25; i++)
                {
                    var at = new Vector3Int(i % 5 - 4, i / 5 - 3, 0);
                    Cell cell = map.CellAt(tiles.GetCellCenterWorld(at));
                    Assert.IsTrue(map.TileOf(cell).Equals(at) && map.Grid[cell] == 1, $"Layout {kind} lost tile {at}.");
                    Assert.AreEqual(0, Vector3.Distance(map.CenterOf(cell), tiles.GetCellCenterWorld(at)), 0.001);
                }
            }
            Object.DestroyImmediate(tile);
        }

        [Test]
        public void AJobQueriesThroughAView()
        {
            using var world = new CollisionWorld();
            using var hits = new NativeArray<Hit>(16, Allocator.TempJob);
            world.Add(Body.HalfSpace(Vector3.up));
            new DropRays { World = world.View, Hits = hits }.Schedule(hits.Length, 4).Complete();
            for (int i = 0; i < hits.Length; i++) Assert.AreEqual(i + 1, hits[i].Distance, 0.001);
        }

        [UnityTest]
        public IEnumerator AnAgentWalksRoundAWallIntoATurretsRangeAndNothingLeaks()
        {
            int before = IgraLibrary.LiveObjects;
            using (var stage = new Stage())
            {
                stage.Add<BoxCollider>(new Vector3(0, -0.5f, 0)).size = new Vector3(20, 1, 20);
                stage.Add<BoxCollider>().size = new Vector3(1, 4, 6);
                (AgentCrowd crowd, TargetingSystem system) = (stage.Add<AgentCrowd>(), stage.Add<TargetingSystem>());
                (PathAgent agent, Turret turret) =
                    (stage.Add<PathAgent>(new Vector3(-4, 0, 0)), stage.Add<Turret>(new Vector3(4, 0, 0)));
                Targetable life = agent.gameObject.AddComponent<Targetable>();
                (crowd.map, agent.crowd, agent.target, agent.speed) =
                    (stage.Add<SceneGrid>(), crowd, turret.transform, 8);
                (turret.system, turret.range, turret.fireRate, life.system, life.whenKilled) =
                    (system, 2, 10, system, WhenKilled.Stay);
                stage.Open();
                for (float end = Time.time + 10; life.Health > 0 && Time.time < end;) yield return null;
                Assert.AreEqual(0, life.Health, 0);
            }
            Assert.IsTrue(IgraLibrary.LiveObjects <= before, "Native objects leaked.");
        }

#if IGRA_BURST
        [Unity.Burst.BurstCompile(CompileSynchronously = true)]
#endif
        private struct DropRays : IJobParallelFor
        {
            public CollisionWorldView World;
            public NativeArray<Hit> Hits;

            public void Execute(int index)
            {
                World.Raycast(new RayQuery(new Vector3(0, index + 1, 0), new Vector3(0, -1, 0)), out Hit hit);
                Hits[index] = hit;
            }
        }
    }
}
