#nullable enable
// `cargo xtask test unity` makes an assembly of the manual's `cs` blocks.
#if HAS_MANUAL
using System.IO;
using System.Linq;
using Headless;
using Igra.Components;
using NUnit.Framework;
using Unity.Collections;
using UnityEngine;

namespace Igra.Tests
{
    internal static class ManualTests
    {
        [Test]
        public static void EveryScriptHasATest() => Assert.Sequence(new string[0],
            typeof(Rifle).Assembly.GetExportedTypes().Select(script => script.Name)
                .Where(script => !typeof(ManualTests).GetMethods().Any(test => test.Name.StartsWith("The" + script))));

        [Test]
        public static void TheRifleNamesWhatItHits()
        {
            Scenes.Add<BoxCollider>(it => it.name = "Crate", Vector3.forward * 5);
            var world = Scenes.Add<SceneWorld>();
            Engine.Frame();
            Scenes.Add<Rifle>(it => it.world = world).Shoot();
            Assert.Equal("Crate", Debug.LastMessage);
        }

        [Test]
        public static void TheCourierArrives()
        {
            Engine.Play("PathfindingSample");
            Engine.Frame();
            Transform depot = Scenes.Add<BoxCollider>(null, new Vector3(-10, 0, -2)).transform;
            var agent = Scenes.Add<PathAgent>(null, new Vector3(-8, 0, -2));
            agent.gameObject.AddComponent<Courier>().depot = depot;
            Engine.RunUntil(() => "Delivered".Equals(Debug.LastMessage), 10);
            Assert.True(Vector3.Distance(agent.transform.position, depot.position) < 1);
        }

        [Test]
        public static void TheJumperArcsOverAGap()
        {
            Scenes.Floor(4, Vector3.back * 3.5f);
            Scenes.Floor(4, Vector3.forward * 3.5f);
            Scenes.Add<NavigationSurface>();
            Scenes.Add<NavigationLink>();
            var (agent, top) = (Scenes.Add<Jumper>(null, Vector3.back * 4).GetComponent<PathAgent>(), 0f);
            agent.SetDestination(Vector3.forward * 4);
            Engine.RunUntil(() => (top = Mathf.Max(top, agent.transform.position.y)) >= 0
                && agent.Status == AgentStatus.Arrived, 5);
            Assert.Near(1.5f, top, 0.02f);
        }

        [Test]
        public static void TheBarracksMakesItsPurchaseAtTheEarliestTickThatArrives()
        {
            Scenes.Add<AgentCrowd>();
            var rollback = Scenes.Add<SceneRollback>();
            var barracks = Scenes.Add<Barracks>(it =>
                (it.rollback, it.soldier) = (rollback, Project.Asset<GameObject>("PathAgent.prefab")));
            barracks.Receive(20);
            Engine.RunUntil(() => rollback.Tick > 25, 2);
            barracks.Receive(10);
            Assert.Equal((40, 1f), (barracks.gold, Engine.Find<PathAgent>().nextPosition.x));
            rollback.RollBack(11);
            Assert.Equal(40, barracks.gold);
            rollback.RollBack(10);
            Assert.Equal((100, false), (barracks.gold, Engine.Find<PathAgent>().gameObject.activeSelf));
        }

        [Test]
        public static void TheRadarCountsItsHits()
        {
            Scenes.Floor(4);
            using var rays = new NativeArray<RayQuery>(3, Allocator.TempJob);
            for (int i = 0; i < 3; i++) rays.AsSpan()[i] = new RayQuery(new Vector3(1.5f * i, 1, 0), Vector3.down);
            Assert.Equal(2, Scenes.Add<Radar>(it => it.world = Scenes.Add<SceneWorld>()).CountHits(rays, default));
        }

        [Test]
        public static void TheServerReadsABake()
        {
            using var world = new CollisionWorld();
            world.Add(Body.Sphere(1));
            var baked = new BakedScene();
            baked.Add("World", world, new[] { "Boulder" });
            File.WriteAllBytes("Arena.igra.bytes", baked.Save());
            Assert.Equal(("Boulder", "nothing"), (Server.WhatIsBelow(Vector3.up * 5), Server.WhatIsBelow(Vector3.one * 5)));
        }

        [Test]
        public static void TheSightJobCastsItsRay()
        {
            using var world = new CollisionWorld();
            world.Add(Body.Sphere(1));
            using var rays = new NativeArray<RayQuery>(1, Allocator.TempJob);
            using var hits = new NativeArray<Hit>(1, Allocator.TempJob);
            var job = new Sight { World = world.View, Rays = rays, Hits = hits };
            job.Rays[0] = new RayQuery(Vector3.up * 5, Vector3.down);
            job.Execute(0);
            Assert.Equal(4f, hits[0].Distance);
        }

        [Test]
        public static void TheReversiTableGetsAMove()
        {
            Scenes.Add<ComputerOpponent>(it => it.player = 0).gameObject.AddComponent<ReversiTable>();
            Engine.RunUntil(() => $"{Debug.LastMessage}".StartsWith("It played"), 30);
        }

        [Test]
        public static void TheDrinkerWastesNoPotion()
        {
            Engine.Play("InventorySample");
            Engine.Frame();
            InventoryHolder bag = Engine.All<InventoryHolder>().OrderBy(holder => holder.name).First();
            var drinker = Scenes.Add<Drinker>(it => (it.bag, it.health) = (bag, 80));
            Assert.Equal((true, false, 100), (bag.Use(0), bag.Use(0), drinker.health));
        }
    }
}
#endif
