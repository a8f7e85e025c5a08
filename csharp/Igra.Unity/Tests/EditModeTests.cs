#nullable enable
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using Headless;
using Igra.Components;
using NUnit.Framework;
using UnityEditor;
using UnityEngine;
using UnityEngine.SceneManagement;

namespace Igra.Tests
{
    /// <summary>Outside Play, and in Prefab Mode during it, whatever a script changes can be saved.</summary>
    internal static class EditModeTests
    {
        [Test]
        public static void NoMenuChangesASceneBehindUndosBack()
        {
            int chosen = 0;
            foreach (string scene in PackageTests.Named(".unity"))
            {
                Engine.Open(scene);
                new GameObject("Child").transform.SetParent(Scenes.Add<GoneObjects>().transform, false);
                foreach (MonoBehaviour script in Engine.All<MonoBehaviour>().GroupBy(found => found.GetType())
                    .Select(kind => kind.First()))
                {
                    foreach ((string item, System.Action choose) in Menus.Of(script).Where(_ => script))
                    {
                        Dictionary<Object, string> before = WhatWouldBeSaved();
                        Undo.Recorded.Clear();
                        choose();
                        chosen++;
                        foreach ((Object part, string now) in WhatWouldBeSaved())
                        {
                            Assert.True(Undo.Recorded.Contains(part) || before.GetValueOrDefault(part) == now,
                                $"in {scene}, {item} on {script} changed {part}");
                        }
                    }
                }
            }
            Assert.True(chosen > 0);
        }

        [Test]
        public static void RebuildIsOfferedOnlyWhereAComponentRuns()
        {
            var deformer = Scenes.Drop<MeshDeformer>("MeshDeformer");
            Mesh first = deformer.GetComponent<MeshFilter>().sharedMesh!;
            Menus.Of(deformer)["Rebuild"]();
            Assert.True(deformer.GetComponent<MeshFilter>().sharedMesh != first);
            Assert.Equal(0, Menus.Of(Engine.OpenPrefab("MeshDeformer").GetComponent<MeshDeformer>()).Count);
            Assert.True(!Menus.Of(Project.Asset<MazeLevel>("MazeLevel.prefab")).ContainsKey("Rebuild"));
        }

        [Test]
        public static void UndoingANewLevelLeavesOneLevel()
        {
            Engine.Open();
            var level = Scenes.Drop<MazeLevel>("MazeLevel");
            var fields = Serialization.Fields(typeof(MazeLevel))
                .ToDictionary(field => field, field => field.GetValue(level));
            level.GenerateAnother();
            foreach (var (field, value) in fields) field.SetValue(level, value);
            Engine.Send(level, "OnValidate");
            Engine.Frame();
            Assert.Equal((1, 1), (level.seed, level.transform.childCount));
        }

        [Test]
        public static void AComponentThatFailsWhileEditedStaysOnAndRecovers()
        {
            Engine.Open();
            var level = Scenes.Add<MazeLevel>(it => it.layout.width = -1);
            Scenes.ExpectLog("width");
            Engine.Frames(3);
            Assert.True(level.enabled && !level.IsReady);
            level.layout = new MazeLayout();
            Engine.Send(level, "OnValidate");
            Engine.Frame();
            Assert.True(level.IsReady);
        }

        [Test]
        public static void APrefabThatIsOpenDuringPlayIsEditedAndNotPlayed()
        {
            var level = Engine.OpenPrefab("MazeLevel").GetComponent<MazeLevel>();
            (level.seed, level.newSeedOnPlay) = (7, true);
            Engine.Send(level, "OnValidate");
            int revision = level.Revision;
            Engine.Frame();
            Assert.Equal((7, revision + 1, 1), (level.seed, level.Revision, level.transform.childCount));
            Assert.True(Scene.PrefabStage.GetRootGameObjects()[0].Family().Skip(1)
                .All(part => part.hideFlags == HideFlags.DontSave), "the level would be saved into its prefab");
            Assert.True(Hierarchy.Find<IPathGridSource>(Scenes.Add<BoxCollider>()) == null, "the game uses the prefab");
        }

        [Test]
        public static void AShapeInPrefabModeFollowsTheInspectorDuringPlay()
        {
            var shape = Engine.OpenPrefab("Target").GetComponentInChildren<SimpleShape>();
            Serialization.Fields(typeof(SimpleShape)).Single(field => field.Name == "color")
                .SetValue(shape, Color.green);
            Engine.Frame();
            Assert.Equal(Color.green, shape.GetComponent<MeshRenderer>().sharedMaterial!.color);
        }

        private static bool IsSaved(Object part) =>
            (part is Component component ? component.gameObject : part).hideFlags == HideFlags.None;

        private static Dictionary<Object, string> WhatWouldBeSaved() => Engine.All<Object>()
            .Where(part => part is GameObject or Component && IsSaved(part)).ToDictionary(part => part, Fields);

        private static string Fields(object owner) =>
            string.Join(",", Serialization.Fields(owner.GetType()).Select(field => Describe(field.GetValue(owner))));

        private static string Describe(object? value) => value switch
        {
            Object used => used && IsSaved(used) ? $"#{used.GetHashCode()}" : "",
            null or string or System.IConvertible => $"{value}",
            IEnumerable items => string.Concat(items.Cast<object>().Select(Describe)),
            _ => $"({Fields(value)})",
        };
    }
}
