#nullable enable
using System.Collections.Generic;
using System.Linq;
using Headless;
using Igra.Components;
using NUnit.Framework;
using UnityEngine;

namespace Igra.Tests
{
    internal static class AgentTests
    {
        private static readonly Vector3 West = new(-5, 0, 0), East = new(5, 0, 0);

        [Test]
        public static void AnAgentAnswersAsANavMeshAgentDoes()
        {
            foreach (bool isMesh in new[] { true, false })
            {
                Engine.Play();
                PathAgent agent = BeforeAWall(isMesh);
                agent.baseOffset = 1;
                Assert.True(!agent.Warp(Vector3.right * 50) && agent.Warp(West + Vector3.up / 2));
                Assert.Near(West + Vector3.up, agent.transform.position, 0.02f);
                agent.destination = East;
                Assert.True(agent.pathPending && !agent.hasPath);
                Engine.Frames(2);
                Vector3[] corners = agent.path.corners, two = new Vector3[2];
                Assert.True(agent.hasPath && !agent.pathPending && agent.isOnNavMesh && corners.Length > 2
                    && agent.path.GetCornersNonAlloc(two) == 2);
                Assert.Near(East, corners.Last(), 0.02f);
                Assert.Near(corners[1], agent.steeringTarget);
                Assert.Near(corners.Zip(corners.Skip(1), Vector3.Distance).Sum(), agent.remainingDistance, 0.3f);
                Assert.Near((corners[1] - corners[0]).normalized * agent.speed, agent.desiredVelocity, 0.01f);
                Assert.True(agent.velocity.magnitude < agent.speed / 2);
                Scenes.ExpectNoGarbage(10, () =>
                    _ = (agent.desiredVelocity, agent.remainingDistance, agent.path.GetCornersNonAlloc(two)));

                agent.Warp(Vector3.left * 2);
                agent.Move(Vector3.right * 4);
                Assert.True(agent.transform.position.x is > -1.3f and < -0.5f,
                    $"it went to {agent.transform.position}");
                (agent.updatePosition, agent.updateRotation) = (false, false);
                (Vector3 left, Quaternion turn) = (agent.transform.position, agent.transform.rotation);
                Engine.RunUntil(() => !agent.pathPending && agent.remainingDistance <= agent.stoppingDistance, 6);
                Assert.True(agent.transform.position == left && agent.transform.rotation.Equals(turn));
                Assert.Near(East + Vector3.up, agent.nextPosition, 0.15f);
                agent.updatePosition = true;
                Engine.Run(0.5f);
                Assert.True(agent.transform.position == agent.nextPosition && agent.desiredVelocity == Vector3.zero
                    && !agent.hasPath);
            }
        }

        [Test]
        public static void AnAgentThatAScriptMovesKeepsItsSpeedAndArrives()
        {
            PathAgent agent = BeforeAWall(isMesh: true);
            (agent.updatePosition, agent.destination) = (false, East);
            Engine.RunUntil(() =>
            {
                agent.nextPosition = agent.transform.position + agent.desiredVelocity * (Time.deltaTime / 2);
                agent.transform.position = agent.nextPosition;
                if (Time.frameCount == 60) Assert.Near(agent.speed, agent.velocity.magnitude, 0.05f);
                return agent.Status == AgentStatus.Arrived;
            }, 12);
            Assert.True(Time.time > 6);
            Assert.Near(East, agent.transform.position, 0.2f);
        }

        [Test]
        public static void TheGameCompletesALinkAndAnAreaMaskBarsIt()
        {
            Scenes.Floor(6, West);
            Scenes.Floor(6, East + Vector3.up * 2);
            Scenes.Add<NavigationSurface>();
            var ladder = Scenes.Add<NavigationLink>(it =>
                (it.startPoint, it.endPoint, it.area) = (new(-3, 0, 0), new(3, 2, 0), 4));
            var (agent, heavy, links) = (Scenes.Add<PathAgent>(it => it.autoTraverseOffMeshLink = false, West),
                Scenes.Add<PathAgent>(null, West + Vector3.back * 2), 0);
            agent.LinkReached += () => links++;
            (heavy.areaMask, heavy.destination, agent.destination) =
                (~(1 << 4), East + new Vector3(0, 2, -2), East + Vector3.up * 2);
            Engine.RunUntil(() => agent.isOnOffMeshLink, 3);
            AgentLink link = agent.currentOffMeshLinkData;
            Assert.True(link.owner == ladder);
            Assert.Near(ladder.startPoint, link.startPos, 0.45f);
            Assert.Near(ladder.endPoint, link.endPos, 0.05f);
            for (int i = 1; i <= 30; i++)
            {
                Vector3 midAir = agent.transform.position =
                    Vector3.Lerp(link.startPos, link.endPos, i / 40f) + Vector3.up;
                Engine.Frame();
                Assert.True(agent.transform.position == midAir && agent.isOnOffMeshLink);
            }
            agent.CompleteOffMeshLink();
            Assert.True(!agent.isOnOffMeshLink && agent.transform.position == link.endPos);
            Engine.RunUntil(() => agent.Status == AgentStatus.Arrived, 3);
            Assert.True(links == 1 && heavy.Status == AgentStatus.NoPath && heavy.transform.position.x < 0);
            heavy.areaMask = -1;
            Engine.RunUntil(() => heavy.Status == AgentStatus.Arrived, 6);
        }

        [Test]
        public static void AnAnimatorIsFedAndItsRootMotionSetsThePace()
        {
            foreach ((bool rootMotion, bool isFixed, float rate)
                in new[] { (false, false, 60f), (true, false, 60), (true, false, 20), (true, true, 144) })
            {
                Engine.Play();
                Time.unscaledDeltaTime = 1 / rate;
                PathAgent agent = BeforeAWall(isMesh: true);
                agent.crowd!.fixedStep = isFixed;
                var link = Scenes.Add<AgentAnimator>(it =>
                {
                    it.rootMotion = rootMotion;
                    it.transform.SetParent(agent.transform, false);
                });
                Animator animator = link.GetComponent<Animator>();
                animator.runtimeAnimatorController = new RuntimeAnimatorController
                {
                    Parameters = new[] { ("Speed", 1), ("VelocityY", 1), ("IsMoving", 4) }
                        .Select(it => new AnimatorControllerParameter
                        {
                            name = it.Item1,
                            type = (AnimatorControllerParameterType)it.Item2,
                        }).ToArray(),
                    // A walk of 2 units a second, which is slower than the agent, and an idle below that.
                    RootVelocity = it => Vector3.forward * (it.GetFloat("Speed") > 1 ? 2 : 0),
                };
                agent.SetDestination(East);
                Engine.Run(0.7f);
                Vector3 before = agent.transform.position;
                Engine.Run(0.5f);
                Assert.Near(rootMotion ? 1 : 1.75f, Vector3.Distance(before, agent.transform.position), 0.06f);
                Assert.True(animator.GetFloat("VelocityY") > 3.3f && animator.GetBool("IsMoving"));
                Scenes.Reload();
                Scenes.ExpectNoGarbage(10);
                Engine.RunUntil(() => agent.Status == AgentStatus.Arrived
                    || (Mathf.Abs(agent.transform.position.x) < 0.5f && Mathf.Abs(agent.transform.position.z) < 3), 9);
                Engine.Run(1.5f);
                Assert.Near(East, agent.transform.position, 0.45f);
                Assert.True(animator.GetFloat("Speed") < 0.05f && !animator.GetBool("IsMoving"));
                agent.ResetPath();
                agent.Warp(West);
                Engine.Run(0.2f);
                Assert.Near(West, agent.transform.position, 0.05f);
                link.enabled = false;
                Assert.True(agent.updatePosition);
            }
        }

        [Test]
        public static void AGroupArrivesInFormationThroughAReloadAndSaysSoOnce()
        {
            PathAgent first = BeforeAWall(isMesh: true);
            var group = Scenes.Add<AgentGroup>(it => (it.formation, it.spacing) = (Formation.Line, 1.5f));
            group.members.AddRange(Enumerable.Range(1, 4)
                .Select(i => Scenes.Add<PathAgent>(null, West + Vector3.back * i)).Append(first).Append(null));
            group.MoveTo(East, Vector3.right);
            Engine.Run(1);
            Scenes.Reload();
            int arrivals = 0;
            group.Arrived += () => arrivals++;
            Engine.Run(0.2f);
            Scenes.ExpectNoGarbage(10, () => group.MoveTo(East, Vector3.right));
            Engine.RunUntil(() => arrivals > 0, 12);
            Engine.Run(1);
            Vector3[] line = group.members.Take(5).Select(member => member!.transform.position)
                .OrderBy(at => at.z).ToArray();
            for (int i = 0; i < 5; i++) Assert.Near(East + Vector3.forward * (1.5f * (i - 2)), line[i], 0.3f);
            Assert.Equal(1, arrivals);
            group.Hold();
            Engine.Frame();
            Assert.Equal(AgentProgress.Holding, first.Progress);
        }

        [Test]
        public static void AChaserNoticesCatchesLosesAndGoesHome()
        {
            PathAgent prey = BeforeAWall(isMesh: true);
            Scenes.Add<PathAgent>(it => it.team = 1, East + Vector3.forward * 2);
            var (guard, heard) = (Scenes.Add<Chaser>(it =>
                (it.GetComponent<PathAgent>().team, it.loseRange) = (1, 7), East), new List<string>());
            void Listen()
            {
                guard.Noticed += other => heard.Add(other == prey ? "noticed" : "mistaken");
                guard.onReached.AddListener(_ => heard.Add("reached"));
                guard.Lost += () => heard.Add("lost");
            }
            Listen();
            Engine.Run(0.5f);
            Assert.Equal(0, heard.Count);
            prey.Warp(new Vector3(3, 0, -4));
            Engine.RunUntil(() => guard.Quarry == prey, 0.3f);
            Scenes.Reload();
            Listen();
            Engine.RunUntil(() => guard.IsInReach, 3);
            Assert.Near(0.8f + guard.reach, Vector3.Distance(guard.transform.position, prey.transform.position), 0.25f);
            Scenes.ExpectNoGarbage(20);
            foreach (System.Action escape
                in new System.Action[] { () => prey.Warp(new Vector3(-8, 0, 8)), () =>
                    Object.DestroyImmediate(prey.gameObject) })
            {
                prey.Warp(new Vector3(3, 0, -4));
                Engine.RunUntil(() => guard.IsInReach, 3);
                escape();
                Engine.Run(3);
                Assert.Near(East, guard.transform.position, 0.2f);
            }
            Assert.Sequence("noticed reached lost noticed reached lost".Split(' '), heard);
        }

        [Test]
        public static void FogHidesWhatWallsAndConesDoAndRemembersThroughAReload()
        {
            BeforeAWall(isMesh: false).gameObject.SetActive(false);
            var scout = Scenes.Add<FogViewer>(it => it.range = 12, West);
            var (enemy, heard) =
                (Scenes.Add<HiddenInFog>(it => it.gameObject.AddComponent<MeshRenderer>(), East), new List<bool>());
            (SceneFog fog, MeshRenderer look) = (scout.fog!, enemy.GetComponent<MeshRenderer>());
            enemy.Shown += heard.Add;
            Engine.Frame();
            Assert.True(look.forceRenderingOff && fog.IsVisible(0, new Vector3(0, 0, 7)) && !fog.IsVisible(1, West));
            scout.transform.position = new Vector3(5, 0, -6);
            Engine.Frame();
            Assert.True(!look.forceRenderingOff);
            (scout.angle, scout.transform.rotation) = (90, Quaternion.Euler(0, 180, 0));
            Engine.Frame();
            Assert.Sequence(new[] { true, false }, heard);
            Scenes.Reload();
            fog.map!.Rebuild();
            Engine.Frame();
            Assert.True(look.forceRenderingOff && fog.VisibilityAt(0, East) == CellVisibility.Explored
                && fog.IsVisible(0, new Vector3(5, 0, -9)));
            Scenes.ExpectNoGarbage(10, () => scout.transform.position += Vector3.left / 4);
            enemy.enabled = false;
            Assert.True(!look.forceRenderingOff);
        }

        [Test]
        public static void TheSkirmishSamplesSquadIsSeenAndChasedOnceItPassesTheGate()
        {
            Engine.Play("SkirmishSample");
            var (squad, guard) = (Engine.Find<AgentGroup>(), Engine.All<Chaser>().Single(it => it.name == "Guard 1"));
            Engine.Frames(3);
            Desk.Click(Desk.Over(new Vector3(-2.5f, 0, 0)));
            Engine.Run(3.5f);
            Bitmap picture = Engine.Photograph("skirmish-start");
            Assert.True(picture[Desk.Over(new Vector3(-5, 0, -5))].g > 2 * picture[Desk.Over(new Vector3(14, 0, 3))].g);
            Assert.True(!guard.GetComponent<HiddenInFog>().IsShown && guard.Quarry == null);
            Desk.Click(new Vector2(9, 99), button: 1);
            Desk.Click(Desk.Over(new Vector3(12, 1.5f, -7)));
            Engine.RunUntil(() => guard.Quarry != null, 4);
            Engine.Run(0.7f);
            Assert.True(guard.GetComponent<HiddenInFog>().IsShown);
            Engine.Photograph("skirmish");
            Scenes.ExpectNoGarbage(20);
            Engine.RunUntil(() => squad.members.All(member => member!.transform.position.y > 1.3f), 15);
        }

        /// <summary>An agent in the west, and a wall between it and the east.</summary>
        public static PathAgent BeforeAWall(bool isMesh)
        {
            Scenes.Floor(20);
            Scenes.Box(Vector3.up, new Vector3(1, 2, 6));
            _ = isMesh ? Scenes.Add<NavigationSurface>()
                : (NavigationMap)Scenes.Add<SceneGrid>(it => it.size = new Vector3(20, 3, 20));
            return Scenes.Add<PathAgent>(null, West);
        }
    }
}
