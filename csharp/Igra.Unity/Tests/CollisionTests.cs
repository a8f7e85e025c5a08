#nullable enable
using System.Collections.Generic;
using System.Linq;
using Headless;
using Igra.Components;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.Tilemaps;

namespace Igra.Tests
{
    internal static class CollisionTests
    {
        [Test]
        public static void TheSamplesHeroClimbsJumpsAndLightsTheLamp()
        {
            Engine.Play("CollisionSample");
            var (hero, lamp) = (Engine.Find<CharacterMover>(), Engine.Find<Components.Samples.CollisionSample>().lamp);
            var (landings, walls) = (0, new List<string>());
            hero.Landed += () => landings++;
            hero.onHitWall.AddListener(wall => walls.Add(wall.name));
            Desk.Hold(KeyCode.D);
            Engine.RunUntil(() => lamp.Color.Equals(Color.green), 2);
            Engine.Run(2);
            Assert.True(lamp.Color.Equals(Color.gray));
            Assert.Sequence(new[] { "Right Wall" }, walls);
            Assert.Near(11.5f, hero.transform.position.x, 0.02f);
            Desk.Release(KeyCode.D);
            Desk.Hold(KeyCode.W);
            hero.transform.position = new Vector3(0, 1.05f, -4);
            Engine.RunUntil(() => hero.transform.position.z > 3.5f, 3);
            Desk.Release(KeyCode.W);
            Desk.Click(Desk.Over(new Vector3(7, 0, 0)));
            Assert.Near(2, hero.transform.position.y, 0.02f);
            Assert.Near(new Vector3(7, 0, 0), Engine.Find<ProjectileLauncher>().target!.position, 0.01f);
            (int before, float top) = (landings, 0);
            Desk.Press(KeyCode.Space);
            Engine.RunUntil(() => (top = Mathf.Max(top, hero.transform.position.y)) > 0 && landings > before, 2);
            Assert.Near(2 + 6 * 6 / (2 * 9.81f), top, 0.03f);
            Engine.Run(6);
            Scenes.ExpectNoGarbage(60);
            Engine.Photograph("collision");
        }

        [Test]
        public static void TheMirrorFollowsEveryChange()
        {
            var capsule = Scenes.Add<CapsuleCollider>(it => (it.height, it.direction) = (4, 0), Vector3.right * 10);
            var world = Scenes.Add<SceneWorld>();
            float Reach(int layers = Physics.DefaultRaycastLayers, QueryTriggerInteraction triggers = default)
            {
                Engine.Frame();
                return world.Raycast(Vector3.zero, Vector3.right, out SceneHit hit, 99, layers, triggers)
                    ? hit.distance : -1;
            }
            int id = world.IdOf(capsule);
            Assert.Near(8, Reach());
            capsule.transform.localScale = new Vector3(-2, 1, 3);
            Assert.Near(6, Reach());
            capsule.transform.rotation = Quaternion.Euler(0, 0, 90);
            Assert.Near(8.5f, Reach());
            capsule.radius = 1;
            world.Refresh(capsule.gameObject);
            capsule.isTrigger = true;
            Assert.Near(7, Reach());
            Assert.Near(-1, Reach(triggers: QueryTriggerInteraction.Ignore));
            capsule.gameObject.layer = 2;
            Assert.Near(-1, Reach());
            capsule.enabled = false;
            Assert.Near(-1, Reach(-1));
            capsule.enabled = true;
            Assert.True(Reach(-1) > 0 && world.IdOf(capsule) == id && world.ColliderOf(id) == capsule);
            Object.Destroy(capsule.gameObject);
            Engine.Frame();
            Assert.True(Reach(-1) < 0 && world.World.Count == 0);
        }

        [Test]
        public static void QueriesAreShapedLikeUnitys()
        {
            BoxCollider[] boxes =
                new[] { 9, 3, 6 }.Select(z => Scenes.Add<BoxCollider>(null, Vector3.forward * z)).ToArray();
            var (world, hits, found) = (Scenes.Add<SceneWorld>(), new SceneHit[2], new Collider[3]);
            Assert.Equal(2, world.RaycastNonAlloc(new Ray(default, Vector3.forward), hits));
            Assert.True(hits[0].collider == boxes[1] && hits[1].transform == boxes[2].transform
                && hits[0].normal == Vector3.back);
            Assert.True(!world.Raycast(Vector3.zero, Vector3.zero)
                && !world.Linecast(default, Vector3.forward * 2, out _));
            Assert.True(world.SphereCast(default, 1, Vector3.forward, out SceneHit hit)
                && Mathf.Abs(hit.distance - 1.5f) < 0.01f);
            Assert.True(world.BoxCast(default, Vector3.one / 2, Vector3.forward, out hit, Quaternion.identity)
                && Mathf.Abs(hit.distance - 2) < 0.01f);
            Assert.True(world.CapsuleCast(Vector3.up, Vector3.down, 0.25f, Vector3.forward, out hit)
                && Mathf.Abs(hit.distance - 2.25f) < 0.01f);
            Assert.Equal(2, world.OverlapSphereNonAlloc(Vector3.forward * 4.5f, 1.1f, found));
            Assert.True(world.CheckSphere(Vector3.forward * 3, 0.1f)
                && !world.CheckBox(default, Vector3.one, Quaternion.identity));
            Assert.NoGarbage(() => world.Raycast(Vector3.zero, Vector3.forward, out _));
        }

        [Test]
        public static void TerrainsAndMeshesAreMirroredAndTheRestIsNamed()
        {
            var data = new TerrainData { heightmapResolution = 3, size = new Vector3(20, 10, 40) };
            data.SetHeights(0, 0, new[,] { { 0, 0.2f, 0.4f }, { 0, 0.2f, 0.4f }, { 0, 0.2f, 0.4f } });
            data.SetHoles(0, 0, new[,] { { true, true }, { false, true } });
            Scenes.Add<TerrainCollider>(it => (it.terrainData, it.transform.rotation) =
                (data, Quaternion.Euler(0, 90, 0)), Vector3.up);
            Scenes.Add<MeshCollider>(it => (it.sharedMesh, it.transform.localScale) =
                (Art.MeshOf(Shape.Cube), new Vector3(-1, 4, 1)), Vector3.left * 5);
            Scenes.Add<MeshCollider>(it => it.sharedMesh = Scenes.LockedCube(), Vector3.left * 9);
            Scenes.Add<MeshCollider>();
            Scenes.Add<WheelCollider>();
            var world = Scenes.Add<SceneWorld>();
            float Height(float x, float z) =>
                world.Raycast(new Vector3(x, 50, z), Vector3.down, out SceneHit hit) ? hit.point.y : -1;
            Assert.Near(new Vector3(4, -1, 2), new Vector3(Height(15, 30), Height(5, 30), Height(-5, 0)), 0.001f);
            Assert.Near(0.5f, Height(-9, 0));
            Engine.Frames(2);
            Scenes.ExpectLog("MeshCollider: it has no mesh");
            Assert.Equal(1, world.Skipped.Count);
        }

        [Test]
        public static void ATerrainsTreesAreSolidAndGoWithIt()
        {
            var (terrain, world) = (Forest(), Scenes.Add<SceneWorld>());
            float Reach() => world.Raycast(new Vector3(0, 5, 30), Vector3.right, out SceneHit hit)
                && hit.collider == terrain ? hit.distance : -1;
            // The trunk is twice as wide as its prefab's, and the turn takes its offset to -x.
            Assert.Near(10 - 2 - 1, Reach(), 0.001f);
            terrain.transform.position = Vector3.right * 5;
            Engine.Frame();
            Assert.Near(12, Reach(), 0.001f);
            terrain.HasTrees = false;
            world.Refresh(terrain.gameObject);
            Assert.Equal((-1f, 1), (Reach(), world.World.Count));
            terrain.HasTrees = true;
            world.Refresh(terrain.gameObject);
            Object.DestroyImmediate(terrain.gameObject);
            Engine.Frame();
            Assert.Equal(0, world.World.Count);
        }

        /// <summary>A flat terrain with one tree.</summary>
        public static TerrainCollider Forest()
        {
            var trunk = Scenes.Add<CapsuleCollider>(it => (it.height, it.center) = (4, new Vector3(0, 2, -1)));
            foreach (Object part in Cloning.Parts(trunk.gameObject)) part.IsAsset = true;
            var tree = new TreeInstance
            {
                position = new Vector3(0.5f, 0, 0.75f),
                widthScale = 2,
                heightScale = 3,
                rotation = Mathf.PI / 2,
            };
            return Scenes.Add<TerrainCollider>(it => it.terrainData = new TerrainData
            {
                heightmapResolution = 3,
                size = new Vector3(20, 10, 40),
                treePrototypes = new[] { new TreePrototype { prefab = trunk.gameObject } },
                treeInstances = new[] { tree },
            });
        }

        [Test]
        public static void EdgesHaveTheirRadiusAndPlatformsLetACharacterUp()
        {
            Scenes.Add<EdgeCollider2D>(it => (it.points, it.edgeRadius, it.transform.rotation) =
                (new[] { new Vector2(0, -9), new Vector2(0, 9) }, 0.5f, Quaternion.Euler(0, 0, 90)), Vector3.down / 2);
            Scenes.Add<EdgeCollider2D>(it => (it.points, it.edgeRadius) =
                (new[] { Vector2.zero, Vector2.one, Vector2.right * 2 }, 0.25f), Vector3.right * 20);
            var platform = Scenes.Add<BoxCollider2D>(it =>
                (it.size, it.usedByEffector) = (new Vector2(4, 0.2f), true), Vector3.up * 1.4f);
            platform.gameObject.AddComponent<PlatformEffector2D>();
            var hero = Scenes.Add<CircleCollider2D>(it =>
                it.gameObject.AddComponent<CharacterMover>(), Vector3.up * 0.6f).GetComponent<CharacterMover>();
            Engine.Run(0.5f);
            Assert.True(hero.World.Raycast(new Vector3(21, 9, 0), Vector3.down, out SceneHit hit));
            Assert.Near(1.25f, hit.point.y, 0.001f);
            Assert.Near(0.5f, hero.transform.position.y, 0.02f);
            hero.Jump(7);
            Engine.Run(2);
            Assert.Near(2, hero.transform.position.y, 0.02f);
        }

        [Test]
        public static void ACharacterStandsUpOnlyWhereThereIsRoom()
        {
            Scenes.Floor(20);
            Scenes.Box(new Vector3(0, 2, 0), new Vector3(2, 1, 2));
            var capsule = Scenes.Add<CapsuleCollider>(it => it.center = Vector3.up / 2, Vector3.up * 0.05f);
            var hero = capsule.gameObject.AddComponent<CharacterMover>();
            Engine.Run(0.3f);
            (capsule.height, capsule.center) = (2, Vector3.up);
            Assert.True(!hero.TryReshape());
            hero.Move(Vector3.right * 3);
            Assert.True(hero.TryReshape() && hero.World.CheckSphere(new Vector3(3, 1.9f, 0), 0.05f));
        }

        [Test]
        public static void BallsAndShotsInFlightOutlastAReload()
        {
            var wall = Scenes.Box(Vector3.forward * 12, new Vector3(9, 9, 1));
            var launcher = Scenes.Add<SphereCollider>().gameObject.AddComponent<ProjectileLauncher>();
            (launcher.shotsPerSecond, launcher.gravityScale, launcher.speed) = (0, 0, 6);
            var (turret, target) = (Scenes.Drop<Turret>("Turret", Vector3.up * 50),
                Scenes.Drop<Targetable>("Target", new Vector3(5, 50, 0)));
            launcher.Fire();
            Engine.Frames(2);
            turret.fireRate = 0;
            Scenes.Reload();
            var hits = new List<SceneHit>();
            launcher.Hit += hits.Add;
            Assert.Equal(1, turret.system!.ShotsInFlight);
            Engine.Run(2.2f);
            Assert.True(hits.Single().collider == wall && target.Health == target.maxHealth - turret.damage);
        }

        [Test]
        public static void EveryKindOf2DColliderIsMirrored()
        {
            Scenes.Add<BoxCollider2D>(it => (it.offset, it.transform.rotation) =
                (Vector2.one, Quaternion.Euler(0, 180, 0)), new Vector3(1, 0, 7));
            Scenes.Add<CircleCollider2D>(it => it.transform.localScale = new Vector3(4, 1, 1), Vector3.right * 10);
            Scenes.Add<CapsuleCollider2D>(it => (it.size, it.direction) =
                (new Vector2(1, 3), CapsuleDirection2D.Horizontal), Vector3.right * 20);
            Scenes.Add<EdgeCollider2D>(it => it.points = new[] { new Vector2(-1, 0), new Vector2(1, 6) },
                Vector3.right * 30);
            (Tilemap plain, Tilemap merged, Tile tile) = (Scenes.AddTilemap(), Scenes.AddTilemap(), new Tile());
            plain.gameObject.AddComponent<TilemapCollider2D>();
            merged.gameObject.AddComponent<TilemapCollider2D>().usedByComposite = true;
            var apart = merged.gameObject.AddComponent<BoxCollider2D>();
            apart.offset = Vector2.right * 60;
            var composite = merged.gameObject.AddComponent<CompositeCollider2D>();
            for (int y = 0; y < 5; y++) merged.SetTile(new Vector3Int(50, y, 0), tile);
            var world = Scenes.Add<SceneWorld>(it => it.is2D = true);
            SceneHit Drop(float x) =>
                world.Raycast(new Vector3(x, 50, 3), Vector3.down, out SceneHit hit) ? hit : default;
            void Expect(params float[] heights) => Assert.Sequence(heights,
                new[] { 0, 10, 20, 30, 40.5f, 50.5f }.Select(x => Mathf.RoundToInt(Drop(x).point.y * 100) / 100f));
            Expect(1.5f, 2, 1.5f, 3, 0, 5);
            Assert.True(Drop(50.5f).collider2D == composite && Drop(60).collider2D == apart && world.World.Count == 6);
            plain.SetTile(new Vector3Int(40, -3, 0), tile);
            merged.SetTile(new Vector3Int(50, 4, 0), null);
            Engine.Frame();
            Expect(1.5f, 2, 1.5f, 3, -2, 4);

            var hero = Scenes.Add<CircleCollider2D>(it => it.gameObject.AddComponent<CharacterMover>(),
                new Vector3(50.5f, 8, -2));
            Engine.Run(2);
            Assert.Near(new Vector3(50.5f, 4.5f, -2), hero.transform.position, 0.02f);
            Assert.True(hero.GetComponent<CharacterMover>().IsGrounded);
        }

        [Test]
        public static void TriggersSeeSpawnedAndDestroyedObjectsAndHeedTheLayerMatrix()
        {
            Scenes.Add<BoxCollider>();
            var (zone, heard) = (Scenes.Drop<WorldTrigger>("WorldTrigger"), new List<string>());
            zone.gameObject.layer = 8;
            zone.Entered += other => heard.Add($"in {other.layer}");
            zone.onExited.AddListener(other => heard.Add(other == null ? "gone" : "out"));
            Engine.Frame();
            MirroredObject Spawn(int layer) =>
                Scenes.Add<MirroredObject>(it => it.gameObject.AddComponent<SphereCollider>().gameObject.layer = layer);
            MirroredObject first = Spawn(1), second = Spawn(3);
            Spawn(9);
            Engine.Frames(2);
            first.transform.position = Vector3.up * 9;
            Object.Destroy(second.gameObject);
            Engine.Frames(3);
            Assert.Sequence(new[] { "in 1", "in 3", "out", "gone" }, heard);
            Assert.Equal(1, Engine.All<SceneWorld>().Count());
        }

        [Test]
        public static void ACharacterRidesAPlatformAndOutlastsAReload()
        {
            var platform = Scenes.Add<BoxCollider>(it => it.gameObject.AddComponent<Rigidbody>());
            var hero = Scenes.Drop<CharacterMover>("Character", Vector3.up * 1.6f);
            Engine.Run(0.5f);
            for (int i = 0; i < 100; i++)
            {
                if (i == 50) Scenes.Reload();
                platform.transform.position += new Vector3(0.004f, 0.004f, 0);
                Engine.Frame();
            }
            Assert.Near(new Vector3(0.4f, 1.9f, 0), hero.transform.position, 0.03f);
        }

        [Test]
        public static void ACharacterGoesRoundWithATurntable()
        {
            var table = Scenes.Add<BoxCollider>(it => it.size = new Vector3(9, 1, 9));
            var hero = Scenes.Drop<CharacterMover>("Character", new Vector3(3, 1.6f, 0));
            Engine.Run(0.5f);
            for (int degrees = 1; degrees <= 90; degrees++)
            {
                table.transform.rotation = Quaternion.Euler(0, degrees, 0);
                Engine.Frame();
                Assert.True(hero.IsGrounded);
            }
            Assert.Near(new Vector3(0, 1.51f, -3), hero.transform.position, 0.01f);
            Assert.Near(Vector3.right, hero.transform.rotation * Vector3.forward, 0.001f);
            Assert.Near(Vector3.left * (3 * Mathf.Deg2Rad), hero.GroundVelocity * Time.deltaTime, 0.002f);
            Assert.True(hero.World.ColliderOf(hero.Touches.Last().Collider) == table);
        }

        [Test]
        public static void ABallLandsWhereItsArcEnds()
        {
            var floor = Scenes.Add<BoxCollider>(it => it.size = new Vector3(99, 1, 99), Vector3.down / 2);
            var (launcher, hits) =
                (Scenes.Drop<ProjectileLauncher>("ProjectileLauncher", Vector3.up), new List<SceneHit>());
            (launcher.shotsPerSecond, launcher.highArc, launcher.bounces, launcher.radius) = (0, true, 1, 0);
            launcher.target = Scenes.Add<MeshFilter>(null, new Vector3(6, 0, 5)).transform;
            launcher.Hit += hits.Add;
            Assert.True(launcher.GetArc(new List<Vector3>(), out SceneHit foreseen));
            launcher.Fire();
            Engine.Run(1);
            Assert.Equal(1, launcher.InFlight);
            Engine.Run(3.5f);
            Assert.True(hits.Count == 2 && hits[0].collider == floor && launcher.InFlight == 0);
            Assert.Near(new Vector3(6, 0, 5), hits[0].point, 0.02f);
            Assert.Near(hits[0].point, foreseen.point, 0.03f);
        }
    }
}
