#nullable enable
using UnityEditor;
using UnityEditor.SceneManagement;
using UnityEngine;

namespace Igra.Editor
{
    /// <summary>
    /// The Hierarchy window's Create entries. Each makes a copy of a prefab that is the user's own to change.
    /// </summary>
    internal static class CreateMenu
    {
        private const string Menu = "GameObject/Igra/", ScriptGuid = "fbc385c6a2cc5aec8b4662202e46a831";

        // With Unity's own entries, which puts these in the context menu too.
        private const int Priority = 10;

        /// <summary>Wherever the package has been installed or moved to. A tarball's root folder has no GUID.</summary>
        internal static string PackageFolder =>
            AssetDatabase.GUIDToAssetPath(ScriptGuid).Replace("/Editor/CreateMenu.cs", "");

        [MenuItem(Menu + "Navigation/Navigation Surface", false, Priority)]
        private static void NavigationSurface(MenuCommand command) => Create("Pathfinding/NavigationSurface", command);

        [MenuItem(Menu + "Navigation/Scene Grid", false, Priority)]
        private static void SceneGrid(MenuCommand command) => Create("Pathfinding/SceneGrid", command);

        [MenuItem(Menu + "Navigation/Tilemap Grid", false, Priority)]
        private static void TilemapGrid(MenuCommand command) => Create("Pathfinding/TilemapGrid", command);

        [MenuItem(Menu + "Navigation/Waypoint Map", false, Priority)]
        private static void WaypointMap(MenuCommand command) => Create("Pathfinding/WaypointMap", command);

        [MenuItem(Menu + "Navigation/Path Agent", false, Priority)]
        private static void PathAgent(MenuCommand command) => Create("Pathfinding/PathAgent", command);

        [MenuItem(Menu + "Navigation/Path Obstacle", false, Priority)]
        private static void PathObstacle(MenuCommand command) => Create("Pathfinding/PathObstacle", command);

        [MenuItem(Menu + "Navigation/Navigation Link", false, Priority)]
        private static void NavigationLink(MenuCommand command) => Create("Pathfinding/NavigationLink", command);

        [MenuItem(Menu + "Navigation/Area Volume", false, Priority)]
        private static void AreaVolume(MenuCommand command) => Create("Pathfinding/AreaVolume", command);

        [MenuItem(Menu + "Navigation/Scene Fog", false, Priority)]
        private static void SceneFog(MenuCommand command) => Create("Pathfinding/SceneFog", command);

        [MenuItem(Menu + "Navigation/Sprite Crowd", false, Priority)]
        private static void SpriteCrowd(MenuCommand command) => Create("Pathfinding/SpriteCrowd", command);

        [MenuItem(Menu + "Collision/Scene World", false, Priority)]
        private static void SceneWorld(MenuCommand command) => Create("Collision/SceneWorld", command);

        [MenuItem(Menu + "Collision/Character", false, Priority)]
        private static void Character(MenuCommand command) => Create("Collision/Character", command);

        [MenuItem(Menu + "Collision/World Trigger", false, Priority)]
        private static void WorldTrigger(MenuCommand command) => Create("Collision/WorldTrigger", command);

        [MenuItem(Menu + "Collision/Projectile Launcher", false, Priority)]
        private static void ProjectileLauncher(MenuCommand command) => Create("Collision/ProjectileLauncher", command);

        [MenuItem(Menu + "Targeting/Turret", false, Priority)]
        private static void Turret(MenuCommand command) => Create("Targeting/Turret", command);

        [MenuItem(Menu + "Targeting/Target", false, Priority)]
        private static void Target(MenuCommand command) => Create("Targeting/Target", command);

        [MenuItem(Menu + "Instance Batch", false, Priority)]
        private static void InstanceBatch(MenuCommand command) => Create("Transforms/InstanceBatch", command);

        [MenuItem(Menu + "Mesh Deformer", false, Priority)]
        private static void MeshDeformer(MenuCommand command) => Create("Transforms/MeshDeformer", command);

        [MenuItem(Menu + "Maze Level", false, Priority)]
        private static void MazeLevel(MenuCommand command) => Create("Maze/MazeLevel", command);

        [MenuItem(Menu + "Board Game", false, Priority)]
        private static void BoardGameUI(MenuCommand command) => Create("BoardGame/UI/BoardGameUI", command);

        [MenuItem(Menu + "Inventory", false, Priority)]
        private static void InventoryUI(MenuCommand command) => Create("Inventory/UI/InventoryUI", command);

        [MenuItem(Menu + "Match-3", false, Priority)]
        private static void Match3Sprites(MenuCommand command) => Create("Match3/Sprites/Match3Sprites", command);

        private static void Create(string path, MenuCommand command)
        {
            var prefab = AssetDatabase.LoadAssetAtPath<GameObject>($"{PackageFolder}/Components/{path}.prefab");
            if (prefab == null)
            {
                Debug.LogError($"Import Igra.{path.Split('/')[0]}.unitypackage first: its {path}.prefab is missing.");
                return;
            }
            GameObject made = Object.Instantiate(prefab);
            made.name = prefab.name;
            StageUtility.PlaceGameObjectInCurrentStage(made);
            if (command.context is GameObject parent) GameObjectUtility.SetParentAndAlign(made, parent);
            // Unity sizes only the outermost Canvas to the screen.
            if (made.transform is RectTransform { parent: RectTransform } panel)
                (panel.anchorMin, panel.anchorMax, panel.sizeDelta, panel.anchoredPosition) =
                    (Vector2.zero, Vector2.one, Vector2.zero, Vector2.zero);
            Undo.RegisterCreatedObjectUndo(made, $"Create {made.name}");
            Selection.activeGameObject = made;
        }
    }
}
