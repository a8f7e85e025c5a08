#nullable enable
using Headless;

namespace UnityEngine
{
    public enum CameraClearFlags { Skybox = 1, SolidColor = 2 }

    public sealed partial class Camera : Behaviour
    {
        public static Camera main => (Camera)Engine.Objects.Find(candidate => candidate is Camera
        {
            IsDestroyed: false, isActiveAndEnabled: true, gameObject: { tag: "MainCamera" },
        })!;

        [field: Saved("m_ClearFlags")] public CameraClearFlags clearFlags { get; set; } = CameraClearFlags.Skybox;
        [field: Saved("m_BackGroundColor")] public Color backgroundColor { get; set; }
        [field: Saved("near clip plane")] public float nearClipPlane { get; set; } = 0.3f;
        [field: Saved("far clip plane")] public float farClipPlane { get; set; } = 1000;
        [field: Saved("field of view")] public float fieldOfView { get; set; } = 60;
        [field: Saved("orthographic")] public bool orthographic { get; set; }
        [field: Saved("orthographic size")] public float orthographicSize { get; set; } = 5;
        [field: Saved("m_NormalizedViewPortRect")] public Rect rect { get; set; } = new(0, 0, 1, 1);
        [field: Saved("m_Depth")] public float depth { get; set; }
        [field: Saved("m_TargetDisplay")] public int targetDisplay { get; set; }
        [field: Saved("m_CullingMask")] internal LayerMask Layers { get; set; } = new() { value = ~0 };
        [field: Saved("m_projectionMatrixMode")] internal int ProjectionMode { get; set; } = 1;
        [field: Saved("m_RenderingPath")] internal int RenderingPath { get; set; } = -1;
        [field: Saved("m_TargetEye")] internal int TargetEye { get; set; } = 3;
        public float aspect => (float)Screen.width / Screen.height;
        private static Vector2 Middle => new Vector2(Screen.width, Screen.height) / 2;

        public Vector3 WorldToScreenPoint(Vector3 position) => Project(transform.InverseTransformPoint(position));

        public Vector3 ScreenToWorldPoint(Vector3 position)
        {
            Vector2 offset = ((Vector2)position - Middle) / PixelsPerUnit(position.z);
            return transform.TransformPoint(new Vector3(offset.x, offset.y, position.z));
        }

        public Ray ScreenPointToRay(Vector3 pos)
        {
            Vector3 near = ScreenToWorldPoint(new Vector3(pos.x, pos.y, nearClipPlane));
            return new Ray(near, ScreenToWorldPoint(new Vector3(pos.x, pos.y, farClipPlane)) - near);
        }

        /// <summary>From the camera's own space to pixels from the bottom left, and depth.</summary>
        internal Vector3 Project(Vector3 local)
        {
            Vector2 pixel = Middle + (Vector2)local * PixelsPerUnit(local.z);
            return new Vector3(pixel.x, pixel.y, local.z);
        }

        private float PixelsPerUnit(float depth) =>
            Middle.y / (orthographic ? orthographicSize : depth * Mathf.Tan(fieldOfView * Mathf.Deg2Rad / 2));
    }
}
