#nullable enable
using System;
using System.Collections.Generic;
using Headless;
using UnityEngine;

namespace UnityEditor
{
    public class SceneView : EditorWindow
    {
        public static event Action<SceneView> duringSceneGui
        {
            add => Engine.OnSceneView += () => value(null!);
            remove => throw new NotSupportedException();
        }
    }

    public sealed class Handles
    {
        /// <summary>Where in the world each handle could be taken hold of, since this was cleared.</summary>
        internal static readonly List<Vector3> Grips = new();

        /// <summary>The grip that the user drags, and how far through the world.</summary>
        internal static (int Grip, Vector3 By)? Drag;

        public static Matrix4x4 matrix { get; set; } = Matrix4x4.identity;

        public static Vector3 PositionHandle(Vector3 position, Quaternion rotation) => Grip(position);

        public static float RadiusHandle(Quaternion rotation, Vector3 position, float radius) =>
            Vector3.Distance(position, Grip(position + Vector3.right * radius));

        internal static Vector3 Grip(Vector3 local)
        {
            Grips.Add(matrix.MultiplyPoint3x4(local));
            if (Drag?.Grip != Grips.Count - 1) return local;
            EditorGUI.HasChanged = true;
            return local + matrix.inverse.MultiplyVector(Drag.Value.By);
        }

        public struct DrawingScope : IDisposable
        {
            private readonly Matrix4x4 before;

            public DrawingScope(Matrix4x4 matrix) => (before, Handles.matrix) = (Handles.matrix, matrix);

            public void Dispose() => matrix = before;
        }
    }
}

namespace UnityEditor.IMGUI.Controls
{
    /// <summary>Here, only its face towards +x can be dragged.</summary>
    public class BoxBoundsHandle
    {
        public Vector3 center { get; set; }
        public Vector3 size { get; set; }

        public void DrawHandle()
        {
            Vector3 face = center + Vector3.right * size.x / 2, pull = Vector3.right * (Handles.Grip(face) - face).x;
            (center, size) = (center + pull / 2, size + pull);
        }
    }
}
