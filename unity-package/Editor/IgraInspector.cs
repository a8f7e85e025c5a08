#nullable enable
using Igra.Components;
using UnityEditor;
using UnityEngine;

namespace Igra.Editor
{
    /// <summary>Adds Bake to worlds and maps, and Rebuild to whatever is running.</summary>
    [CustomEditor(typeof(IgraBehaviour), true), CanEditMultipleObjects]
    internal sealed class IgraInspector : UnityEditor.Editor
    {
        private const string RebuildMenu = "CONTEXT/IgraBehaviour/Rebuild";

        public override void OnInspectorGUI()
        {
            DrawDefaultInspector();
            var component = (IgraBehaviour)target;
            if (EditorUtility.IsPersistent(component)) return;
            if (Application.IsPlaying(component) && GUILayout.Button("Rebuild with These Settings"))
            {
                component.Rebuild();
                component.enabled = true;
            }
            if (!Application.isPlaying && component is IBakeable && GUILayout.Button("Bake"))
                SceneBaker.BakeAndReport(component.gameObject.scene);
        }

        [MenuItem(RebuildMenu)]
        private static void Rebuild(MenuCommand command)
        {
            // With several objects selected, Unity may ask about one and then call this for each.
            if (CanRebuild(command)) ((IgraBehaviour)command.context).Rebuild();
        }

        // A component that is not running would change the scene, and nothing would put it back.
        [MenuItem(RebuildMenu, true)]
        private static bool CanRebuild(MenuCommand command) => !EditorUtility.IsPersistent(command.context)
            && (Application.IsPlaying(command.context)
                || command.context.GetType().IsDefined(typeof(ExecuteAlways), false));
    }
}
