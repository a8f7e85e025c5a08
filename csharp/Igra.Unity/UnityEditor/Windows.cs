#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;
using Object = UnityEngine.Object;

namespace UnityEditor
{
    public enum MessageType { None, Info, Warning, Error }

    public sealed class MenuItem : Attribute
    {
        public string menuItem;
        public bool validate;

        public MenuItem(string itemName) : this(itemName, false) { }
        public MenuItem(string itemName, bool isValidateFunction, int priority) : this(itemName, isValidateFunction) { }
        public MenuItem(string itemName, bool isValidateFunction) =>
            (menuItem, validate) = (itemName, isValidateFunction);
    }

    public sealed class MenuCommand
    {
        public Object context;

        public MenuCommand(Object inContext) => context = inContext;
    }

    public class CustomEditor : Attribute
    {
        public CustomEditor(Type inspectedType) { }
        public CustomEditor(Type inspectedType, bool editorForChildClasses) { }
    }

    public sealed class CanEditMultipleObjects : Attribute { }

    public partial class Editor : ScriptableObject
    {
        public Object target { get; set; } = null!;

        public virtual void OnInspectorGUI() { }
        public bool DrawDefaultInspector() => false;
    }

    public partial class EditorWindow : ScriptableObject
    {
        public static T GetWindow<T>(string title) where T : EditorWindow => CreateInstance<T>();
        public void Repaint() { }
    }

    public sealed partial class EditorGUILayout
    {
        public static void HelpBox(string message, MessageType type) => GUI.Box(GUILayout.NextRow(), message);
        public static Vector2 BeginScrollView(Vector2 scrollPosition, params GUILayoutOption[] options) =>
            scrollPosition;
        public static void EndScrollView() { }

        public static void LabelField(string label, string label2, params GUILayoutOption[] options) =>
            GUI.Label(GUILayout.NextRow(), $"{label}: {label2}");

        public static Object ObjectField(string label, Object obj, Type objType, bool allowSceneObjects,
            params GUILayoutOption[] options)
        {
            LabelField(label, obj.name);
            return obj;
        }
    }

    public partial class Undo
    {
        /// <summary>What could be put back.</summary>
        internal static readonly HashSet<Object> Recorded = new();

        public static void RecordObject(Object objectToUndo, string name) => Recorded.Add(objectToUndo);

        public static void RegisterCreatedObjectUndo(Object objectToUndo, string name) =>
            Recorded.UnionWith(Headless.Cloning.Parts(objectToUndo));
    }

    public sealed partial class PrefabUtility
    {
        public static void RecordPrefabInstancePropertyModifications(Object targetObject) { }
    }
}

namespace UnityEditor.SceneManagement
{
    public static class StageUtility
    {
        public static void PlaceGameObjectInCurrentStage(GameObject gameObject) =>
            gameObject.Home = UnityEngine.SceneManagement.SceneManager.GetActiveScene();
    }

    public sealed partial class EditorSceneManager
    {
        public static bool MarkSceneDirty(UnityEngine.SceneManagement.Scene scene) => true;
    }
}
