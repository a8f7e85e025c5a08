#nullable enable
using System.Collections.Generic;
using System.Linq;
using Headless;
using Igra.Components;
using Igra.Components.Samples;
using NUnit.Framework;
using UnityEngine;

namespace Igra.Tests
{
    internal static class TargetingTests
    {
        [Test]
        public static void TheSamplesEnemiesHurryOnceTheTurretReachesLevelThree()
        {
            Engine.Play("TargetingSample");
            Turret turret = Engine.Find<Turret>();
            Marcher[] Marching() => Engine.All<Marcher>().Where(enemy => enemy.gameObject.activeSelf).ToArray();
            Engine.RunUntil(() => turret.Level == 2, 20);
            Assert.True(Marching().Length > 0 && !Marching().Any(enemy => enemy.IsHurrying));
            Engine.RunUntil(() => turret.Level == 3, 20);
            Assert.True(Marching().Length > 0 && Marching().All(enemy => enemy.IsHurrying));
            Engine.RunUntil(() => Engine.Find<TargetingSystem>().ShotsInFlight > 1, 5);
            Engine.Frames(8);
            Engine.Photograph("targeting");
            Engine.Run(20);
            Assert.True(Engine.Find<TowerDefence>().Kills > 30 && Engine.All<GameObject>().Count() < 50,
                "nothing is pooled");
        }

        [Test]
        public static void ATurretShootsTheNearestOfOtherTeamsInRangeAndInSight()
        {
            var (turret, hit) = (Scenes.Drop<Turret>("Turret"), new List<Targetable>());
            Targetable At(float x, int team = 1) =>
                Scenes.Add<Targetable>(it => (it.team, it.maxHealth) = (team, 1e6f), new Vector3(x, 1, 0));
            Targetable[] targets = { At(5), At(-2), At(1, team: 0), At(3, team: 7), At(9) };
            (turret.targetsAtOnce, turret.fireRate) = (2, 1);
            turret.Fired += hit.Add;
            Engine.Run(0.5f);
            Assert.Sequence(new[] { targets[1], targets[3] }, hit);
            Assert.Sequence(new[] { 0f, 1, 0, 1, 0 }, targets.Select(target => 1e6f - target.Health));
            Assert.True(turret.head!.forward.x < -0.99f && turret.system!.Nearest(Vector3.zero) == targets[2]);

            Scenes.Add<BoxCollider>(null, new Vector3(-1, 1, 0));
            Scenes.Add<SceneWorld>();
            (turret.blockedBy, turret.targetsAtOnce) = (1, 9);
            hit.Clear();
            Engine.Run(1);
            Assert.Sequence(new[] { targets[3], targets[0] }, hit);
            turret.Fired -= hit.Add;
            Engine.Run(2);
            Scenes.ExpectNoGarbage(130);
        }

        [Test]
        public static void AShotSparesATargetThatWasReusedMeanwhile()
        {
            var (turret, target) =
                (Scenes.Drop<Turret>("Turret"), Scenes.Drop<Targetable>("Target", Vector3.right * 5));
            Engine.Frame();
            (turret.enabled, target.enabled) = (false, false);
            target.enabled = true;
            Engine.Run(1);
            Assert.Equal((3f, 0), (target.Health, turret.system!.ShotsInFlight));
            (turret.enabled, turret.fireRate) = (true, 30);
            int deaths = 0;
            target.Killed += _ => deaths++;
            Engine.Run(2);
            Assert.True(deaths == 1 && target == null && turret.Target == null);
        }
    }
}
