#nullable enable
using System;
using System.IO;
using System.Linq;
using System.Reflection;
using Headless;
using Igra.Components;
using Igra.Editor;
using NUnit.Framework;
using UnityEditor;
using UnityEditor.Build;
using UnityEngine;
using Object = UnityEngine.Object;

namespace Igra.Tests
{
    internal static class EditorTests
    {
        private const BindingFlags Statics = BindingFlags.Static | BindingFlags.NonPublic;

        private static Type CreateMenu => typeof(SceneBaker).Assembly.GetType("Igra.Editor.CreateMenu");

        [Test]
        public static void ABakeGivesPlayersAndServersTheSameIdsAndTheLockedMeshes()
        {
            Engine.Open("PathfindingSample");
            var statue = Scenes.Add<MeshCollider>(it => (it.sharedMesh, it.name) = (Scenes.LockedCube(), "Statue"),
                new Vector3(0, 0.5f, 5));
            var world = Scenes.Add<SceneWorld>();
            Editors.Inspect(world);
            Desk.Click("Bake");
            string path = Path.ChangeExtension(Engine.ScenePath, ".igra.bytes");
            byte[] bytes = File.ReadAllBytes(path);
            Assert.Sequence(bytes, File.ReadAllBytes(SceneBaker.Bake(world.gameObject.scene)));

            // The scene moves on after the bake.
            Object.DestroyImmediate(Engine.All<BoxCollider>().First(box => box.name == "Wall 1").gameObject);
            var crate = Scenes.Add<BoxCollider>(null, Vector3.up * 20);
            Engine.PlayOpenScene();
            Scenes.ExpectLog("since \"SceneWorld\" was baked");
            Scenes.ExpectLog("since \"Navigation\" was baked");
            Assert.True(world.Raycast(new Vector3(0, 9, 5), Vector3.down, out SceneHit hit) && hit.collider == statue);
            Assert.True(world.IdOf(crate) != IgraLibrary.NoId && !world.CheckSphere(new Vector3(-4, 1, -5), 0.1f));
            Assert.Equal(0, Engine.Find<SceneGrid>().CostAt(new Vector3(0.3f, 0, 5)));

            BakedScene file = BakedScene.Load(bytes);
            using CollisionWorld server = file.LoadWorld();
            using PathGrid grid = file.LoadGrid();
            Assert.Equal(hit.id, server.Raycast(new Vector3(0, 9, 5), Vector3.down).Id);
            Assert.Equal("Statue", file.ColliderNames()[server.Get(hit.id).User]);
            Assert.Equal(0, grid[grid.WorldToCell(new Vector3(0.3f, 0, 5))]);
            File.Delete(path);
        }

        [Test]
        public static void ABakeThatFailsChangesNothing()
        {
            Engine.Open("CollisionSample");
            Scenes.Add<NavMeshMap>();
            Editors.Inspect(Engine.Find<SceneWorld>());
            Desk.Click("Bake");
            Scenes.ExpectLog("Nothing was baked. \"NavMeshMap\" found no NavMesh");
            Assert.True(!File.Exists(Path.ChangeExtension(Engine.ScenePath, ".igra.bytes")));
        }

        [Test]
        public static void TheWindowShowsLiveObjectsAndRunsTheSelfTest()
        {
            Engine.Play("PathfindingSample");
            Object window = Editors.Make<ScriptableObject>("IgraWindow");
            Editors.Show(() => Engine.Send(window, "OnGUI"));
            Assert.True(Desk.Sees("Native objects: 2") && Desk.Sees("SceneGrid: Navigation"));
            Assert.True(IgraLibrary.AllocatedBytes > 0);
            Assert.True(Desk.Sees($"Native memory: {IgraLibrary.AllocatedBytes / 1e6:F2} MB"));
            Desk.Click("Self-Test");
            Assert.True(Desk.Sees($"Passed, with the hash {IgraLibrary.SelfTest():x16}"));
        }

        [Test]
        public static void TheLinkerIsGivenItsRules() => Assert.True(File.ReadAllText(
            Editors.Make<IUnityLinkerProcessor>("LinkerRules").GenerateAdditionalLinkXmlFile(null!, null!))
            .Contains($"fullname=\"{typeof(KdTree).Assembly.GetName().Name}\""));

        [Test]
        public static void HandlesDragBoundsRangesAndPointsWithUndo()
        {
            Engine.Open();
            void Turn(Component it) =>
                (it.transform.localRotation, it.transform.localScale) = (Quaternion.Euler(0, 90, 0), Vector3.one * 2);
            var wall = Scenes.Add<PathObstacle>(Turn, Vector3.up);
            Assert.Near(new Vector3(0, 1, -1), Editors.Drag(wall, 0, Vector3.back * 2));
            Assert.True(wall.size == new Vector3(2, 1, 1) && wall.center == Vector3.right / 2
                && Undo.Recorded.Contains(wall));

            var grid = Scenes.Add<SceneGrid>(Turn);
            Editors.Drag(grid, 0, Vector3.right);
            Assert.Near(new Vector3(42, 10, 40), grid.size);

            var link = Scenes.Add<NavigationLink>(Turn);
            Assert.Near(Vector3.right * 4, Editors.Drag(link, 1, Vector3.up * 2));
            Assert.Near(new Vector3(0, 1, 2), link.endPoint);

            var turret = Scenes.Add<Turret>();
            Editors.Drag(turret, 0, Vector3.right);
            Assert.Near(7, turret.range);

            var map = Scenes.Drop<WaypointMap>("WaypointMap");
            (Transform waypoint, Vector3 before) = (map.transform.GetChild(1), Editors.Drag(map, 1, Vector3.forward));
            Assert.True(waypoint.position == before + Vector3.forward && Undo.Recorded.SetEquals(new[] { waypoint }));
        }

        [Test]
        public static void EveryHandleChangesItsComponentOrAWaypoint()
        {
            Type[] types = Project.Assemblies.SelectMany(assembly => assembly.GetTypes())
                .Where(type => type.IsClass && typeof(IHasHandles).IsAssignableFrom(type)
                    && type != typeof(WaypointMap)).ToArray();
            Assert.True(types.Length >= 10);
            foreach (Type type in types)
            {
                Engine.Open();
                Component part = new GameObject("Selected").AddComponent(type);
                if (part is NavigationSurface surface) surface.coverEverything = false;
                string Values() => string.Join(",", Serialization.Fields(type).Select(field => field.GetValue(part)));
                string before = Values();
                Editors.Drag(part, part is Chaser ? 1 : 0, Vector3.right);
                Assert.True(Values() != before && Undo.Recorded.Contains(part), type.Name);
            }
        }

        [Test]
        public static void ItemsAndSortingLayersAreChosenByName()
        {
            Engine.Open();
            var holder = Scenes.Drop<InventoryHolder>("Inventory");
            ItemDefinition last = holder.database!.items.Last();
            object amount = new ItemAmount { item = 999 };
            var item = new SerializedProperty(new SerializedObject(holder), amount, typeof(ItemAmount)
                .GetField("item"));
            void Draw(string drawer, SerializedProperty property, string? choice)
            {
                EditorGUI.Choice = choice;
                Editors.Make<PropertyDrawer>(drawer).OnGUI(default, property, new GUIContent(""));
            }
            Draw("ItemIdDrawer", item, null);
            Assert.Equal(("Missing (999)", 999), (EditorGUI.Shown, item.intValue));
            Draw("ItemIdDrawer", item, $"{last.name} ({last.id})");
            Assert.Equal(last.id, ((ItemAmount)amount).item);
            holder.database = null;
            Draw("ItemIdDrawer", item, null);
            Assert.Equal(($"{last.id}", 0), (EditorGUI.Shown, EditorGUI.Offered.Length));

            var sprites = Scenes.Add<SpriteCrowd>();
            Draw("SortingLayerDrawer", new SerializedObject(sprites).FindProperty("sortingLayer")!, "Foreground");
            Assert.Equal(1, sprites.sortingLayer);
        }

        [Test]
        public static void EveryCreateEntryMakesAnObjectThatCanBeUndone()
        {
            MethodInfo[] entries = typeof(SceneBaker).Assembly.GetTypes()
                .SelectMany(type => type.GetMethods(BindingFlags.Static | BindingFlags.NonPublic))
                .Where(method => method.GetCustomAttribute<MenuItem>()?.menuItem.StartsWith("GameObject/Igra/") == true)
                    .ToArray();
            Assert.True(entries.Length > 20);
            foreach (MethodInfo entry in entries)
            {
                Engine.Open();
                var parent = new GameObject("Parent");
                entry.Invoke(null, new object[] { new MenuCommand(parent) });
                GameObject made = Selection.activeGameObject!;
                Assert.True(made.name == entry.Name && made.transform.parent == parent.transform
                    && Undo.Recorded.Contains(made), entry.Name);
            }
        }

        [Test]
        public static void ThePackageIsFoundWithoutItsFoldersGuid()
        {
            Assert.Equal("", AssetDatabase.GUIDToAssetPath(Project.GuidOf("Assets/Igra")));
            Assert.Equal("Assets/Igra", (string)CreateMenu.GetProperty("PackageFolder", Statics).GetValue(null));
        }

        [Test]
        public static void APanelThatIsCreatedUnderACanvasFillsIt()
        {
            foreach (string entry in new[] { "BoardGameUI", "InventoryUI" })
            {
                Engine.Open();
                var parent = (RectTransform)new GameObject("Canvas", typeof(RectTransform)).transform;
                parent.sizeDelta = new Vector2(800, 600);
                CreateMenu.GetMethod(entry, Statics).Invoke(null, new object[] { new MenuCommand(parent.gameObject) });
                var made = (RectTransform)Selection.activeGameObject!.transform;
                Assert.Near(parent.rect.size, made.rect.size);
                Assert.Near(parent.rect.position, made.localPosition + (Vector3)made.rect.position);
            }
        }

        [Test]
        public static void EveryComponentsHelpButtonOpensAPageThatNamesIt()
        {
            foreach (Type type in Project.Assemblies.SelectMany(assembly => assembly.GetTypes()))
            {
                string? menu = type.GetCustomAttribute<AddComponentMenu>(false)?.componentMenu
                    ?? type.GetCustomAttribute<CreateAssetMenuAttribute>()?.menuName;
                if (string.IsNullOrEmpty(menu)) continue;
                string address = type.GetCustomAttribute<HelpURLAttribute>()?.URL ?? "";
                Assert.True(address.StartsWith("file:///"), $"{type} has no help link");
                Assert.True(File.ReadAllText(new Uri(address).LocalPath).Contains(menu["Igra/".Length..]),
                    $"{address} does not name {menu}");
            }
        }
    }
}
