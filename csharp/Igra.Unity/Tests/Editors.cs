#nullable enable
using System;
using System.Linq;
using Headless;
using UnityEditor;
using UnityEngine;

namespace Igra.Tests
{
    /// <summary>The package's editor classes, and what a person does with them.</summary>
    internal static class Editors
    {
        public static T Make<T>(string type) => (T)Activator.CreateInstance(
            Project.Assemblies.Select(assembly => assembly.GetType($"Igra.Editor.{type}"))
            .Single(found => found != null));

        /// <summary>Shows a component's Inspector until the returned object is destroyed.</summary>
        public static GameObject Inspect(UnityEngine.Object target)
        {
            var inspector = Make<UnityEditor.Editor>("IgraInspector");
            inspector.target = target;
            return Show(inspector.OnInspectorGUI);
        }

        public static GameObject Show(Action draw)
        {
            Panel panel = Scenes.Add<Panel>(it => it.Draw = draw);
            Engine.Frame();
            return panel.gameObject;
        }

        /// <summary>Selects an object and drags one of its handles. Returns where that handle was.</summary>
        public static Vector3 Drag(Component selected, int grip, Vector3 by)
        {
            Handles.Grips.Clear();
            Undo.Recorded.Clear();
            (Selection.activeGameObject, Handles.Drag) = (selected.gameObject, (grip, by));
            Engine.OnSceneView!();
            (Selection.activeGameObject, Handles.Drag) = (null, null);
            return Handles.Grips[grip];
        }

        [ExecuteAlways]
        private sealed class Panel : MonoBehaviour
        {
            public Action? Draw { get; set; }

            private void OnGUI() => Draw?.Invoke();
        }
    }
}
