#nullable enable
using System.Linq;
using Headless;
using Igra.Components;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.SceneManagement;

namespace Igra.Tests
{
    internal static class HierarchyTests
    {
        [Test]
        public static void UnbakedIdsAreTheSameInTheEditorAndInAPlayer()
        {
            Engine.Open("CollisionSample");
            // Namesakes that differ in their place, and then only in their children.
            foreach (float x in new[] { 30, 40f }) Scenes.Add<BoxCollider>(null, Vector3.right * x);
            foreach (float x in new[] { 50, 60f })
            {
                Transform group = new GameObject("Group").transform;
                Scenes.Add<BoxCollider>(null, Vector3.right * x).transform.SetParent(group, true);
            }
            var inEditor = ColliderMirror.CollidersOf(SceneManager.GetActiveScene(), false, ~0);
            Engine.PlayOpenScene();
            var world = Engine.Find<SceneWorld>();
            Assert.Sequence(Enumerable.Range(0, inEditor.Count),
                inEditor.Select(collider => (int)world.World.Get(world.IdOf(collider)).User));
        }

        [Test]
        public static void AManagerJoinsTheSceneThatIsStillLoading()
        {
            Scene added = Engine.LoadAdditively("Turret.prefab");
            Transform manager = Engine.Find<TargetingSystem>().transform;
            Assert.True(manager.gameObject.scene == added && manager.parent == null);
            Assert.True(manager.position == Vector3.zero && manager.lossyScale == Vector3.one);
        }
    }
}
