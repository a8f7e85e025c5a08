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

        [System.NonSerialized] private bool isStale, isSurveyed;

        public override void OnInspectorGUI()
        {
            if (DrawDefaultInspector()) isSurveyed = false;
            var component = (IgraBehaviour)target;
            if (EditorUtility.IsPersistent(component)) return;
            if (Application.IsPlaying(component) && GUILayout.Button("Rebuild with These Settings"))
            {
                component.Rebuild();
                component.enabled = true;
            }
            if (Application.isPlaying || component is not IBakeable) return;
            // Once for each selection or edit, and in the pass that decides which controls there are.
            if (!isSurveyed && Event.current.type == EventType.Layout && GUIUtility.hotControl == 0)
                (isStale, isSurveyed) = (component is IBakeSource source && source.Part.IsStale(source), true);
            if (isStale) EditorGUILayout.HelpBox("The scene has changed since this was baked.", MessageType.Warning);
            if (!GUILayout.Button("Bake")) return;
            SceneBaker.BakeAndReport(component.gameObject.scene);
            isSurveyed = false;
            // The progress bar has broken into this pass's layout.
            GUIUtility.ExitGUI();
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
