#nullable enable
namespace UnityEngine
{
    public enum EventType { MouseDown, MouseUp, MouseMove, MouseDrag, KeyDown, KeyUp, Repaint = 7, Layout, Used = 12 }

    public enum KeyCode
    {
        None = 0, Tab = 9, Return = 13, Escape = 27, Space = 32,
        Alpha0 = 48, Alpha1, Alpha2, Alpha3, Alpha4, Alpha5, Alpha6, Alpha7, Alpha8, Alpha9,
        A = 97, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z,
        UpArrow = 273, DownArrow, RightArrow, LeftArrow,
        F1 = 282, F2, F3, F4, F5, F6, F7, F8, F9,
        RightShift = 303, LeftShift,
        Mouse0 = 323, Mouse1, Mouse2,
    }

    public sealed partial class Event
    {
        public static Event current { get; set; } = null!;
        public EventType type { get; set; }
        public KeyCode keyCode { get; set; }
        public int button { get; set; }
        public int clickCount { get; set; }
        public bool shift { get; set; }

        /// <summary>From the top left, in the space of <see cref="GUI.matrix"/>.</summary>
        public Vector2 mousePosition => GUI.matrix.inverse.MultiplyPoint3x4(Pixel);

        internal Vector2 Pixel { get; set; }

        public void Use()
        {
            if (type is EventType.Repaint or EventType.Layout) Debug.LogWarning($"A {type} event cannot be used.");
            type = EventType.Used;
        }
    }
}
