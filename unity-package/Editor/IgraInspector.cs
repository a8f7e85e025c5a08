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
        public override void OnInspectorGUI()
        {
            DrawDefaultInspector();
            var component = (IgraBehaviour)target;
            if (EditorUtility.IsPersistent(component)) return;
            if (Application.isPlaying && GUILayout.Button("Rebuild with These Settings"))
            {
                component.Rebuild();
                component.enabled = true;
            }
            if (!Application.isPlaying && component is IBakeable && GUILayout.Button("Bake"))
                SceneBaker.BakeAndReport(component.gameObject.scene);
        }
    }
}
