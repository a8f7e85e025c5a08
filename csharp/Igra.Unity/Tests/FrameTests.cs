#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using Headless;
using Igra.Components;
using NUnit.Framework;
using Unity.Collections;
using Unity.Jobs;
using UnityEngine;

namespace Igra.Tests
{
    /// <summary>Fixed steps, and jobs.</summary>
    internal static class FrameTests
    {
        [Test]
        public static void FixedStepsGiveTheSameGameAtAnyFrameRateAndDrawSmoothly()
        {
            var ends = new List<(Vector3, Vector3, Vector3)>();
            foreach (float rate in new[] { 13f, 60, 144 })
            {
                Engine.Play();
                (Time.unscaledDeltaTime, Time.fixedDeltaTime) = (1 / rate, 0.05f);
                Scenes.Floor(90);
                var (agent, hero) = (Scenes.Drop<PathAgent>("PathAgent"),
                    Scenes.Drop<CharacterMover>("Character", new Vector3(0, 1.02f, 5)));
                var batch = Scenes.Add<InstanceBatch>(it => (it.count, it.bounce) = (1, false));
                var (turret, target) = (Scenes.Drop<Turret>("Turret", Vector3.up * 9),
                    Scenes.Drop<Targetable>("Target", new Vector3(40, 9, 0)));
                (turret.range, turret.fireRate, turret.shotSpeed, hero.steerWithKeys, hero.Walk) =
                    (99, 0.01f, 5, false, Vector3.right * 2);
                agent.SetDestination(Vector3.right * 30);
                foreach (SteppedBehaviour stepped in Engine.All<SteppedBehaviour>()) stepped.fixedStep = true;
                Scenes.Add<Recorder>().AtStep = step =>
                {
                    if (step == 40)
                        ends.Add((agent.nextPosition, hero.World.World.Get(hero.World.IdOf(
                            hero.GetComponent<Collider>())).Body.Position, batch.Instances.Positions[0]));
                };
                Engine.Run(1);
                Transform shot = Engine.Roots.Single(root => root.name.StartsWith("Shot")).transform;
                for (int frame = 0; frame < 10; frame++)
                {
                    Vector3 before = new(agent.transform.position.x, hero.transform.position.x, shot.position.x);
                    Engine.Frame();
                    Assert.Near(new Vector3(3.5f, 2, 5), (new Vector3(agent.transform.position.x,
                        hero.transform.position.x, shot.position.x) - before) * rate, 0.02f);
                }
                Scenes.ExpectNoGarbage(10);
                Engine.Run(1.2f);
            }
            Assert.True(ends.Count == 3 && ends.Distinct().Count() == 1, string.Join(" ", ends));
        }

        [Test]
        public static void InstancesBallsAndSpritesAreDrawnBetweenSteps()
        {
            Scenes.Add<Camera>(it => (it.gameObject.tag, it.orthographic) = ("MainCamera", true), Vector3.back * 9);
            Time.fixedDeltaTime = 0.5f;
            var batch = Scenes.Add<InstanceBatch>(it =>
                (it.count, it.size, it.spin, it.fixedStep, it.color) = (1, 0.3f, 0, true, Color.green));
            (batch.Instances.Positions[0], batch.Instances.Velocities[0]) = (Vector3.up, Vector3.right * 8);
            var launcher = Scenes.Add<ProjectileLauncher>(it =>
                (it.shotsPerSecond, it.gravityScale, it.showArc, it.color) = (0, 0, false, Color.red));
            launcher.World.fixedStep = true;
            launcher.Fire(Vector3.right * 8);
            var sprites = Scenes.Add<SpriteCrowd>(it => (it.count, it.fixedStep) = (1, true), new Vector3(30, 0, 30));
            Vector3 start = sprites.Positions[0];
            Engine.Frames(44);
            Bitmap picture = Engine.Photograph("between-steps");
            Assert.True(picture[Desk.Over(new Vector3(2, 1, 0))].g > 0.5f
                && picture[Desk.Over(new Vector3(2, 0, 0))].r > 0.5f);
            Assert.True(start != sprites.Positions[0]);
            Assert.Near((start + sprites.Positions[0]) / 2, sprites.transform.TransformPoint(
                sprites.GetComponentInChildren<MeshFilter>().sharedMesh!.bounds.center), 0.001f);
        }

        [Test]
        public static void UnderAFixedStepNoJumpIsLostAndAScriptsMoveIsAJump()
        {
            (Time.unscaledDeltaTime, Time.fixedDeltaTime) = (1 / 200f, 0.05f);
            Scenes.Floor(90);
            var (hero, agent) = (Scenes.Drop<CharacterMover>("Character", Vector3.up * 1.02f),
                Scenes.Drop<PathAgent>("PathAgent", Vector3.back * 9));
            hero.World.fixedStep = agent.crowd!.fixedStep = true;
            agent.SetDestination(new Vector3(30, 0, -9));
            Engine.Run(0.505f);
            Desk.Press(KeyCode.Space);
            agent.transform.position = Vector3.left * 20;
            Engine.Frame();
            Assert.Near(Vector3.left * 20, agent.transform.position);
            Engine.Run(0.3f);
            Assert.True(hero.transform.position.y > 1.5f && agent.transform.position.x is > -20 and < -19);
            Vector3 simulated = agent.nextPosition;
            Assert.True(agent.transform.position != simulated);
            agent.enabled = false;
            Assert.Near(simulated, agent.transform.position);
        }

        [Test]
        public static void ChangesWaitForTheJobsThatReadAWorld()
        {
            BoxCollider crate = Scenes.Box(Vector3.forward * 5, Vector3.one);
            var world = Scenes.Add<SceneWorld>();
            using var rays = new NativeArray<RayQuery>(4, Allocator.TempJob);
            using var hits = new NativeArray<Hit>(4, Allocator.TempJob);
            // Jobs run here only once something completes them, so each hit tells whether the change came first.
            foreach (Action change
                in new Action[] { Engine.Frame, world.SyncTransforms, () => world.Refresh(crate.gameObject),
                    world.Rebuild, () => world.World.Add(Body.Sphere(1).At(Vector3.forward * 3)) })
            {
                float expected = crate.transform.position.z - 0.5f;
                JobHandle job =
                    world.ScheduleRaycasts(rays, hits, new AimRays { Rays = rays }.Schedule(rays.Length, 1));
                Assert.True(world.Raycast(Vector3.zero, Vector3.forward) && !job.IsCompleted, "a query waited");
                crate.transform.position += Vector3.forward;
                change();
                Assert.True(job.IsCompleted && world.Describe(hits[3], out SceneHit hit) && hit.collider == crate
                    && hit.distance == expected);
            }
            using var few = new NativeArray<Hit>(3, Allocator.TempJob);
            Assert.Throws<ArgumentException>("needs 4", () => world.ScheduleRaycasts(rays, few));
            Assert.NoGarbage(() =>
            {
                world.ScheduleRaycasts(rays, hits);
                world.Step(0);
            });
        }

        [Test]
        public static void ShapesPathsAndTargetsAreFoundInJobs()
        {
            AgentTests.BeforeAWall(isMesh: true);
            var (world, mesh, grid) =
                (Scenes.Add<SceneWorld>(), Engine.Find<NavigationSurface>(), Scenes.Add<SceneGrid>());
            var target = Scenes.Drop<Targetable>("Target", Vector3.right * 3);
            Engine.Frame();
            var owned = new List<IDisposable>();
            NativeArray<T> Of<T>(int length, T first = default) where T : struct
            {
                var array = new NativeArray<T>(length, Allocator.TempJob) { [0] = first };
                owned.Add(array);
                return array;
            }
            (Vector3 west, Vector3 east) = (Vector3.left * 5, Vector3.right * 5);
            var (casts, ids, found, paths, cellPaths) =
                (Of<Hit>(1), Of<int>(4), Of<int>(1), Of<PathResult>(1), Of<PathResult>(1));
            var (steps, neighbors, needed) =
                (Of<NavStep>(2), Of<Neighbor>(1), new[] { Of<int>(1), Of<int>(1), Of<int>(1) });
            world.ScheduleCasts(Of(1, new ShapeQuery(Body.Sphere(0.5f).At(west + Vector3.up), Vector3.right, 9)),
                casts);
            world.ScheduleOverlaps(Of(1, new ShapeQuery(Body.Sphere(1))), Of<Slots>(1), ids, needed[0]);
            mesh.SchedulePaths(Of(1, new RouteRequest(west, east)), paths, steps, needed[1]);
            grid.SchedulePaths(Of(1, new PathRequest { Start = grid.CellAt(west), Goal = grid.CellAt(east) }),
                cellPaths, Of<Cell>(64), needed[2]);
            target.system!.ScheduleNearest(Of(1, new Seeker(Vector3.zero, 9)), 1, neighbors, found).Complete();
            Assert.True(found[0] == 1 && target.system.TargetOf(neighbors[0]) == target);
            Scenes.Add<PathObstacle>(it => it.size = new Vector3(1, 4, 60));
            Engine.Frame();
            Assert.Near(4, casts[0].Distance, 0.01f);
            Assert.True(needed[0][0] == 2 && paths[0].Found && needed[1][0] > 2 && cellPaths[0].Found
                && needed[2][0] == cellPaths[0].Count);
            owned.ForEach(array => array.Dispose());
        }

        [Test]
        public static void ACrowdThatStepsInAJobGivesTheSameWalkWhateverHappensMeanwhile()
        {
            Vector3[] Walk(bool inJob)
            {
                Engine.Play();
                PathAgent first = AgentTests.BeforeAWall(isMesh: true);
                PathAgent[] agents = Enumerable.Range(1, 20).Select(i =>
                    Scenes.Add<PathAgent>(null, new Vector3(-8 + i % 2, 0, i / 2 - 5))).Append(first).ToArray();
                int arrivals = 0;
                foreach (PathAgent agent in agents)
                {
                    agent.SetDestination(agent.transform.position + Vector3.right * 14);
                    agent.Arrived += () => arrivals++;
                }
                first.crowd!.stepInJob = inJob;
                // This runs between the crowd's Update and its LateUpdate.
                Scenes.Add<Recorder>().AtUpdate = () =>
                {
                    if (Time.frameCount == 20) Scenes.Add<PathObstacle>(null, new Vector3(3, 0.5f, 4));
                    if (Time.frameCount == 20) Engine.Find<NavigationSurface>().Refresh();
                    if (Time.frameCount == 30) agents[3].enabled = false;
                    if (Time.frameCount == 40) first.Warp(new Vector3(-3, 0, 8));
                };
                Engine.Run(1);
                Scenes.ExpectNoGarbage(10);
                Engine.RunUntil(() => arrivals >= 20, 15);
                return agents.Where(agent => agent.enabled).Select(agent => agent.transform.position).ToArray();
            }
            Assert.Sequence(Walk(inJob: false), Walk(inJob: true));

            var (crowd, walker) = (Engine.Find<AgentCrowd>(), Engine.All<PathAgent>().First());
            Vector3 before = walker.transform.position;
            walker.destination = Vector3.back * 8;
            JobHandle job = crowd.ScheduleStep(0.1f);
            Assert.True(!job.IsCompleted && walker.transform.position == before);
            Scenes.Reload();
            crowd.ScheduleStep(0.1f);
            crowd.CompleteStep();
            Assert.True(walker.transform.position != before);
        }

        private struct AimRays : IJobParallelFor
        {
            public NativeArray<RayQuery> Rays;

            public void Execute(int index) => Rays[index] = new RayQuery(Vector3.up * index / 10, Vector3.forward);
        }

        [DefaultExecutionOrder(2000)]
        private sealed class Recorder : MonoBehaviour
        {
            private int steps;

            public Action<int>? AtStep { get; set; }
            public Action? AtUpdate { get; set; }

            private void FixedUpdate() => AtStep?.Invoke(++steps);

            private void Update() => AtUpdate?.Invoke();
        }
    }
}
