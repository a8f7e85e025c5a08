#nullable enable
using Igra.Components;
using UnityEditor;
using UnityEditor.IMGUI.Controls;
using UnityEngine;

namespace Igra.Editor
{
    /// <summary>Shows the handles of the selected objects' components, and records what is dragged for Undo.</summary>
    internal sealed class SceneHandles : ISceneHandles
    {
        private readonly BoxBoundsHandle box = new BoxBoundsHandle();
        private Object owner = null!;
        private bool hasChanged;

        public void Box(Matrix4x4 toWorld, ref Vector3 center, ref Vector3 size)
        {
            (box.center, box.size) = (center, size);
            EditorGUI.BeginChangeCheck();
            using (new Handles.DrawingScope(toWorld)) box.DrawHandle();
            if (WasDragged()) (center, size) = (box.center, box.size);
        }

        public void Size(Matrix4x4 toWorld, ref Vector3 size)
        {
            (Vector3 center, Vector3 dragged) = (Vector3.zero, size);
            Box(toWorld, ref center, ref dragged);
            // The opposite face moves as far.
            size = Vector3.Max(2 * dragged - size, Vector3.zero);
        }

        public void Range(Vector3 center, ref float radius)
        {
            EditorGUI.BeginChangeCheck();
            float dragged = Handles.RadiusHandle(Quaternion.identity, center, radius);
            if (WasDragged()) radius = dragged;
        }

        public void Point(Transform space, ref Vector3 point)
        {
            EditorGUI.BeginChangeCheck();
            Vector3 dragged = Handles.PositionHandle(space.TransformPoint(point), space.rotation);
            if (WasDragged()) point = space.InverseTransformPoint(dragged);
        }

        public void Position(Transform other)
        {
            EditorGUI.BeginChangeCheck();
            Vector3 dragged = Handles.PositionHandle(other.position, Quaternion.identity);
            if (EditorGUI.EndChangeCheck()) Move(other, dragged);
        }

        private static void Move(Transform other, Vector3 position) =>
            Edits.Make(other, "Move", () => other.position = position);

        [InitializeOnLoadMethod]
        private static void Listen() => SceneView.duringSceneGui += new SceneHandles().ShowAll;

        private void ShowAll(SceneView view)
        {
            foreach (GameObject selected in Selection.gameObjects)
            {
                if (EditorUtility.IsPersistent(selected)) continue;
                foreach (IHasHandles component in selected.GetComponents<IHasHandles>())
                {
                    (owner, hasChanged) = ((Object)component, false);
                    component.ShowHandles(this);
                    if (hasChanged) PrefabUtility.RecordPrefabInstancePropertyModifications(owner);
                }
            }
        }

        private bool WasDragged()
        {
            if (!EditorGUI.EndChangeCheck()) return false;
            Undo.RecordObject(owner, "Drag Handle");
            return hasChanged = true;
        }
    }
}
