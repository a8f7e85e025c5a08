#nullable enable
using System.Linq;
using Headless;
using Igra.Components;
using NUnit.Framework;
using UnityEngine;

namespace Igra.Tests
{
    internal static class LifecycleTests
    {
        private static readonly string[] Prefabs =
        {
            "Character", "ProjectileLauncher", "WorldTrigger", "SceneWorld", "PathAgent", "PathAgent", "PathObstacle",
            "WaypointMap", "TilemapGrid", "Turret", "Target", "TargetingSystem", "NavigationLink",
                "AreaVolume", "SceneFog",
        };

        /// <summary>The runner fails the test on any error or leak.</summary>
        [Test]
        public static void NoOrderOfSpawningSwitchingDestroyingAndReloadingBreaksAnything()
        {
            for (ulong seed = 0; seed < 12; seed++)
            {
                Engine.Play();
                var random = new SeededRandom(seed);
                for (int turn = 0; turn < 200; turn++)
                {
                    Meddle(ref random);
                    Engine.Frames(random.NextInt(0, 2));
                    Assert.True(Debug.Complaints.Count == 0, $"at turn {turn} of seed {seed}");
                }
            }
        }

        [Test]
        public static void WhatOutlastsItsSceneJoinsTheNextOnesManagers()
        {
            var (agent, hero) = (Scenes.Drop<PathAgent>("PathAgent"), Scenes.Drop<CharacterMover>("Character"));
            var (turret, target) = (Scenes.Drop<Turret>("Turret"), Scenes.Drop<Targetable>("Target", Vector3.one));
            foreach (Component kept in new Component[] { agent, hero, turret, target })
                Object.DontDestroyOnLoad(kept.gameObject);
            Engine.Frame();
            Engine.Load("CollisionSample");
            hero.transform.position = Vector3.up * 9;
            agent.SetDestination(Vector3.right);
            Engine.RunUntil(() => target == null && agent.Status == AgentStatus.Arrived && hero.IsGrounded, 5);
            Assert.True(hero.transform.position.y < 8 && agent.crowd!.gameObject.scene.name == "CollisionSample");
        }

        private static void Meddle(ref SeededRandom random)
        {
            MonoBehaviour[] scripts = Engine.All<MonoBehaviour>().ToArray();
            MonoBehaviour? victim = scripts.Length > 0 ? scripts[random.NextInt(0, scripts.Length - 1)] : null;
            Vector3 place = random.NextDirection() * 4;
            int deed = victim is null ? 0 : random.NextInt(0, 60);
            if (victim is SteppedBehaviour stepped && deed % 3 == 0) stepped.fixedStep = !stepped.fixedStep;
            if (victim is AgentCrowd crowd) crowd.stepInJob = deed % 2 == 0;
            if (deed < 18) Scenes.Drop<Transform>(Prefabs[random.NextInt(0, Prefabs.Length - 1)], place);
            else if (deed < 26) victim!.enabled = !victim.enabled;
            else if (deed < 34) victim!.gameObject.SetActive(!victim.gameObject.activeSelf);
            else if (deed < 38) Object.Destroy(victim!.gameObject);
            else if (deed < 42) Object.DestroyImmediate(victim!.gameObject);
            else if (deed < 47) victim!.transform.position = place;
            else if (deed < 54) (victim as IgraBehaviour)?.Rebuild();
            else if (deed < 60) Engine.All<PathAgent>().LastOrDefault()?.SetDestination(place);
            else Scenes.Reload();
        }
    }
}
