#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using Headless;
using Igra.Components;
using NUnit.Framework;
using UnityEngine;
using Object = UnityEngine.Object;

namespace Igra.Tests
{
    internal static class RollbackTests
    {
        private const int Ticks = 90, Delay = 7;

        private static readonly Vector3 Far = new(900, 30, -700);

        private enum Ground { Mesh, Grid, Waypoints }

        [Test]
        public static void APeerThatGuessesWrongEndsWithTheSameGameOnAMesh() => PlayAsTwoPeers(Ground.Mesh);

        [Test]
        public static void APeerThatGuessesWrongEndsWithTheSameGameOnAGrid() => PlayAsTwoPeers(Ground.Grid);

        [Test]
        public static void APeerThatGuessesWrongEndsWithTheSameGameOnWaypoints() => PlayAsTwoPeers(Ground.Waypoints);

        [Test]
        public static void RollingBackPutsTheSceneBackAndMakesNoGarbage()
        {
            Skirmish game = Skirmish.Build(Ground.Grid, manualStep: true);
            SceneRollback rollback = game.Rollback;
            for (int tick = 0; tick < 20; tick++) rollback.Step();
            (string before, ulong hash) = (game.Describe(), rollback.Hash(20));
            for (int tick = 20; tick < 70; tick++) rollback.Step();
            Assert.True(game.Describe() != before);
            rollback.RollBack(20);
            Assert.Equal((20, before), (rollback.Tick, game.Describe()));
            Assert.Throws<ArgumentOutOfRangeException>("holds ticks 10 to 20", () => rollback.Hash(21));

            Array.Clear(game.Inputs, 0, game.Inputs.Length);
            (game.Inputs[140], game.Inputs[143]) = (Input.Spawn, Input.Door);
            rollback.ReplayFrom(20);
            Assert.Equal(hash, rollback.Hash(20));
            while (rollback.Tick < 146) rollback.Step();
            for (int warm = 0; warm < 70; warm++) rollback.ReplayFrom(141);
            Scenes.ExpectNoGarbage(10, () => rollback.ReplayFrom(141));
        }

        [Test]
        public static void TheCheckFindsWhatIsNotKept()
        {
            Skirmish game = Skirmish.Build(Ground.Mesh, manualStep: true);
            game.Rollback.checkDepth = 3;
            for (int tick = 0; tick < 40; tick++) game.Rollback.Step();
            Assert.Equal((40, 3), (game.Rollback.Tick, game.Rollback.checkDepth));

            int calls = 0;
            Action<int> cheat = _ => game.Score += ++calls;
            game.Rollback.Ticking += cheat;
            game.Rollback.Step();
            Scenes.ExpectLog("tick 39, the values of the Skirmish of \"Skirmish\"");

            game.Rollback.Ticking -= cheat;
            game.Rollback.ReplayFrom(30);
            game.Rollback.checkDepth = 1;
            game.Agents[0].Warp(Far + Vector3.left * 9);
            game.Rollback.Step();
            Scenes.ExpectLog("(crowd)");
            Assert.Equal((42, 0), (game.Rollback.Tick, game.Rollback.checkDepth));
        }

        [Test]
        public static void WhatCannotBeUndoneEndsTheHistoryAndIsNamed()
        {
            Skirmish game = Skirmish.Build(Ground.Grid, manualStep: false);
            SceneRollback rollback = game.Rollback;
            Array.Clear(game.Inputs, 0, game.Inputs.Length);
            BoxCollider crate = Scenes.Box(Far + Vector3.up * 9, Vector3.one);
            Engine.Find<SceneWorld>().Add(crate.gameObject);
            foreach ((Action change, string cause) in new (Action, string)[]
            {
                (() => Object.DestroyImmediate(game.Agents[1].gameObject), "of \"Agent 1\" was destroyed"),
                (() => Object.DestroyImmediate(crate), "a mirrored collider was destroyed"),
                (() => Scenes.Add<PathAgent>(null, Far), "\"PathAgent\" came to the scene without Spawn"),
                (() => Scenes.Add<SceneWorld>(it => it.is2D = true), "\"SceneWorld\" came to the scene without Spawn"),
                (game.Map.Rebuild, "a native object was made or rebuilt"),
                (rollback.Rebuild, "it was rebuilt"),
                (Scenes.Reload, "scripts were reloaded"),
            })
            {
                Engine.Run(0.3f);
                rollback.ReplayFrom(rollback.Tick - 4);
                (int now, Vector3 place) = (rollback.Tick, game.Agents[0].nextPosition);
                change();
                Assert.Throws<ArgumentOutOfRangeException>(cause, () => rollback.RollBack(now - 1));
                Assert.Equal((now, now), (rollback.Tick, rollback.OldestTick));
                Assert.Near(place, game.Agents[0].nextPosition);
            }
            Engine.Run(0.3f);
            (int tick, ulong hash) = (rollback.Tick, rollback.Hash(rollback.Tick));
            rollback.ReplayFrom(tick - 5);
            Assert.Equal(hash, rollback.Hash(tick));
        }

        [Test]
        public static void ACrowdInAnotherSceneIsCovered()
        {
            var rollback = Scenes.Add<SceneRollback>(it => it.manualStep = true);
            rollback.Step();
            Engine.LoadAdditively("PathAgent.prefab");
            PathAgent agent = Engine.Find<PathAgent>();
            Assert.True(agent.crowd!.gameObject.scene != rollback.gameObject.scene);
            rollback.Step();
            agent.SetDestination(Vector3.right * 9);
            Engine.Run(0.2f);
            Assert.Equal(Vector3.zero, agent.Velocity);
            rollback.Step();
            (ulong hash, Vector3 place) = (rollback.Hash(3), agent.transform.position);
            for (int tick = 0; tick < 9; tick++) rollback.Step();
            Assert.True(agent.transform.position != place && rollback.Hash(12) != hash);
            rollback.RollBack(3);
            Assert.Equal(place, agent.transform.position);
            Assert.Near(agent.Velocity, agent.crowd.Crowd.State(0).Velocity);
        }

        [Test]
        public static void MisuseIsRefusedAndSwitchingOffHandsTheStepsBack()
        {
            var agent = Scenes.Add<PathAgent>();
            agent.SetDestination(Vector3.right * 9);
            var rollback = Scenes.Add<SceneRollback>(it => it.manualStep = true);
            Assert.True(!Scenes.Add<SceneRollback>().enabled);
            Scenes.ExpectLog("another Scene Rollback is running");
            Engine.Run(0.2f);
            Assert.Near(Vector3.zero, agent.transform.position);

            rollback.Ticking += _ =>
                Assert.Throws<InvalidOperationException>("between ticks", () => rollback.RollBack(0));
            var fickle = Scenes.Add<Fickle>();
            rollback.Step();
            Assert.Throws<InvalidOperationException>("KeepState of the Fickle", () => rollback.RollBack(0));
            fickle.IsFickle = false;
            rollback.RollBack(0);
            Assert.Near(Vector3.zero, agent.nextPosition);

            rollback.enabled = false;
            Engine.Run(1);
            Assert.True(agent.transform.position.x > 2);
        }

        /// <summary>
        /// One peer knows every input and draws nothing. The other enables things in another order, draws between
        /// ticks, and makes a wrong guess at each input until it arrives.
        /// </summary>
        private static void PlayAsTwoPeers(Ground ground)
        {
            Skirmish first = Skirmish.Build(ground, manualStep: true);
            var hashes = new List<ulong>();
            for (int tick = 0; tick < Ticks; tick++)
            {
                hashes.Add(first.Rollback.Hash(tick));
                first.Rollback.Step();
            }
            (string end, byte[] save, Input[] truth) = (first.Describe(), first.Rollback.Save(Ticks), first.Inputs);
            Assert.True(first.Score > 0 && first.Hits > 0 && first.Noticed > 0, end);

            Engine.Play();
            Skirmish second = Skirmish.Build(ground, manualStep: true, isReversed: true);
            SceneRollback rollback = second.Rollback;
            (second.Inputs, Time.unscaledDeltaTime) = (Skirmish.Orders(seed: 2), 0.02f);
            int corrections = 0;
            for (int known = -Delay; known < Ticks; known++)
            {
                if (rollback.Tick < Ticks) rollback.Step();
                Engine.Frame();
                if (known < 0) continue;
                Assert.True(hashes[known] == rollback.Hash(known), $"tick {known} differs");
                if (known > 0 && second.Inputs[known] == truth[known]) continue;
                second.Inputs[known] = truth[known];
                rollback.ReplayFrom(known);
                corrections++;
            }
            Assert.True(corrections > 30 && hashes.Distinct().Count() == Ticks);
            rollback.RollBack(Ticks);
            Assert.Equal((false, end), (rollback.Difference(save).Found, second.Describe()));
        }

        private enum Input { None, March, Spawn, Despawn, Door, Mud, Jump, Fire, Wall, Knock }

        /// <summary>A game that uses everything that a rollback covers.</summary>
        private sealed class Skirmish : MonoBehaviour, IRollbackState
        {
            public SceneRollback Rollback = null!;
            public NavigationMap Map = null!;
            public List<PathAgent> Agents = new();
            public Input[] Inputs = Orders(seed: 1);
            public int Score, Hits, Noticed;

            private List<GameObject> recruits = new();
            private AgentGroup squad = null!;
            private CharacterMover hero = null!;
            private ProjectileLauncher launcher = null!;
            private GameObject door = null!, wall = null!, recruit = null!;
            private Transform platform = null!;

            public static Input[] Orders(ulong seed)
            {
                var random = new SeededRandom(seed);
                return Enumerable.Range(0, 400).Select(_ => (Input)Mathf.Max(0, random.NextInt(-8, 9))).ToArray();
            }

            public static Skirmish Build(Ground ground, bool manualStep, bool isReversed = false)
            {
                Time.fixedDeltaTime = 0.05f;
                return Scenes.Add<Skirmish>(game =>
                {
                    game.AddLevel(ground);
                    game.AddAgents(isReversed);
                    game.AddWorld();
                    game.Rollback = Scenes.Add<SceneRollback>(it => it.manualStep = manualStep);
                });
            }

            public void KeepState(RollbackState state)
            {
                state.Value(ref Score);
                state.Value(ref Hits);
                state.Value(ref Noticed);
                state.References(recruits);
            }

            public string Describe() => string.Join("\n", Engine.All<PathAgent>()
                .Where(agent => agent.isActiveAndEnabled && agent.gameObject != recruit)
                .Select(agent => $"{agent.transform.position.x:R} {agent.transform.position.z:R} {agent.Status}")
                .OrderBy(line => line)
                .Append($"{hero.transform.position.x:R} {hero.transform.position.y:R} {hero.IsGrounded} " +
                    $"{door.activeSelf}")
                .Append($"{Score} {Hits} {Noticed} {launcher.InFlight} {Map.Revision} {platform.localRotation.y:R}")
                .Append(Map is GridMap grid ? $"{grid.CostAt(Far)} {Engine.Find<SpriteCrowd>().Positions[3].x:R}"
                    : ""));

            private void OnEnable()
            {
                Rollback.Ticking += Play;
                launcher.Hit += _ => Hits++;
                Agents[0].GetComponent<Chaser>().Noticed += _ => Noticed++;
                hero.World.TriggerEntered += (_, _) => Score++;
            }

            private void Play(int tick)
            {
                platform.rotation *= Quaternion.Euler(0, 2, 0);
                Vector3 spot = Far + new Vector3(tick % 2 == 0 ? 6 : -6, 0, tick % 7 - 3);
                switch (Inputs[tick])
                {
                    case Input.March: squad.MoveTo(spot); break;
                    case Input.Spawn:
                        recruits.Add(Rollback.Spawn(recruit, spot, Quaternion.Euler(0, tick, 0)));
                        recruits[^1].GetComponent<PathAgent>().SetDestination(Far + Vector3.left * 5);
                        break;
                    case Input.Despawn when recruits.Count > 0:
                        recruits[0].SetActive(false);
                        recruits.RemoveAt(0);
                        break;
                    case Input.Door: door.SetActive(!door.activeSelf); break;
                    case Input.Mud:
                        (Map as GridMap)?.SetCost(Far + Vector3.forward * (tick % 3), (byte)(2 + tick));
                        (Map as MeshMap)?.SetAreaCost(0, 1 + tick);
                        door.transform.position = Far + Vector3.forward * (tick % 4);
                        break;
                    case Input.Jump: hero.Jump(3); break;
                    case Input.Fire:
                        launcher.Fire(Far - launcher.transform.position + Vector3.right * (tick % 5));
                        break;
                    case Input.Wall:
                        wall.SetActive(!wall.activeSelf);
                        (Map as NavigationSurface)?.Rebake(new Bounds(wall.transform.position, Vector3.one * 4));
                        break;
                    case Input.Knock: Agents[0].Knock(Vector3.forward * 3); break;
                }
            }

            private void AddLevel(Ground ground)
            {
                Scenes.Floor(20, Far);
                wall = Scenes.Box(Far + new Vector3(3, 1, 2), new Vector3(1, 2, 3)).gameObject;
                Scenes.Add<SceneWorld>(it => it.watchEverything = ground != Ground.Grid);
                wall.AddComponent<MirroredObject>().moves = false;
                var cells = Scenes.Add<SceneGrid>(it => it.size = new Vector3(20, 4, 20), Far);
                Map = ground switch
                {
                    Ground.Mesh => Scenes.Add<NavigationSurface>(it => (it.cellSize, it.tilesPerFrame) = (0.4f, 1)),
                    Ground.Grid => cells,
                    _ => Scenes.Add<WaypointMap>(it =>
                    {
                        foreach (int i in new[] { 0, 1, 2, 3 })
                        {
                            Transform waypoint = new GameObject($"Waypoint {i}").transform;
                            waypoint.SetParent(it.transform, false);
                            waypoint.position = Far + new Vector3(i / 2 * 10 - 5, 0, i % 2 * 14 - 7);
                        }
                    }),
                };
                door = Scenes.Add<PathObstacle>(it => it.size = new Vector3(1, 2, 5), Far).gameObject;
                door.AddComponent<NavigationLink>().startPoint = Vector3.left * 2;
                door.GetComponent<NavigationLink>().endPoint = Vector3.right * 2;
                door.AddComponent<AreaVolume>().size = Vector3.one * 5;
                Scenes.Add<AgentCrowd>(it => it.map = Map);
                Scenes.Add<SceneFog>(it => it.map = cells);
                if (ground == Ground.Grid) Scenes.Add<SpriteCrowd>(it => (it.map, it.count) = (cells, 20), Far);
            }

            private void AddAgents(bool isReversed)
            {
                for (int i = 0; i < 5; i++)
                {
                    Agents.Add(Scenes.Add<PathAgent>(it =>
                        Equip(it, $"Agent {i}", 0), Far + new Vector3(-6, 0, i - 2)));
                    Agents[i].gameObject.SetActive(false);
                }
                for (int i = 0; i < 5; i++) Agents[isReversed ? 4 - i : i].gameObject.SetActive(true);
                squad = Scenes.Add<AgentGroup>(it => it.members.AddRange(Agents.Skip(1)));
                recruit = Scenes.Add<PathAgent>(it => Equip(it, "Recruit", 1), Far).gameObject;
                recruit.SetActive(false);

                static void Equip(PathAgent agent, string name, int team)
                {
                    (agent.name, agent.team) = (name, team);
                    agent.gameObject.AddComponent<SphereCollider>();
                    agent.gameObject.AddComponent<MirroredObject>();
                    agent.gameObject.AddComponent<Chaser>();
                    agent.gameObject.AddComponent<FogViewer>().team = team;
                    agent.gameObject.AddComponent<HiddenInFog>();
                }
            }

            private void AddWorld()
            {
                platform = Scenes.Box(Far + Vector3.up * 20, new Vector3(9, 1, 9)).transform;
                platform.gameObject.AddComponent<MirroredObject>();
                Transform stage = new GameObject("Stage").transform;
                (stage.localScale, stage.rotation) = (Vector3.one * 0.7f, Quaternion.Euler(0, 33, 0));
                hero = Scenes.Add<CharacterMover>(it =>
                {
                    it.transform.SetParent(stage, true);
                    (it.steerWithKeys, it.Walk) = (false, Vector3.right * 0.3f);
                }, Far + new Vector3(1, 22, 0));
                launcher = Scenes.Add<ProjectileLauncher>(it => it.showArc = false, Far + new Vector3(0, 5, -5));
                BoxCollider zone = Scenes.Box(Far + Vector3.left * 5, new Vector3(1, 2, 18));
                zone.isTrigger = true;
                zone.gameObject.AddComponent<WorldTrigger>();
            }
        }

        private sealed class Fickle : MonoBehaviour, IRollbackState
        {
            public bool IsFickle = true;

            private int kept;

            public void KeepState(RollbackState state)
            {
                if (!IsFickle || !state.IsRestoring) state.Value(ref kept);
            }
        }
    }
}
