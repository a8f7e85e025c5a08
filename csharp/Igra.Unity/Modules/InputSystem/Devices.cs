#nullable enable
using System.Collections.Generic;
using UnityEngine.InputSystem.Controls;

// The Input System package. It has no devices until a test plugs them in.
namespace UnityEngine.InputSystem
{
    public enum Key
    {
        None, Space, Enter, Tab,
        A = 15, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z,
        Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9,
        Escape = 60, LeftArrow, RightArrow, UpArrow, DownArrow,
        F1 = 94, F2, F3, F4, F5, F6, F7, F8, F9,
    }

    public class Keyboard
    {
        public static Keyboard? current { get; internal set; }
        public IReadOnlyList<KeyControl?> allKeys { get; internal set; } = new KeyControl[0];
        public KeyControl leftShiftKey { get; } = new();
        public KeyControl rightShiftKey { get; } = new();
    }

    public class Pointer
    {
        public static Pointer? current { get; internal set; }
        public Vector2Control position { get; } = new();
        public ButtonControl press { get; } = new();
    }

    public class Mouse : Pointer
    {
        public ButtonControl rightButton { get; } = new();
        public ButtonControl middleButton { get; } = new();
    }
}

namespace UnityEngine.InputSystem.Controls
{
    public class ButtonControl
    {
        private int pressedAt = -1, releasedAt = -1;

        public bool isPressed { get; private set; }
        public bool wasPressedThisFrame => pressedAt == Time.frameCount;
        public bool wasReleasedThisFrame => releasedAt == Time.frameCount;

        /// <summary>Takes effect in the next frame.</summary>
        internal void Set(bool isDown) => ((isPressed = isDown) ? ref pressedAt : ref releasedAt) = Time.frameCount + 1;
    }

    public class KeyControl : ButtonControl
    {
        public Key keyCode { get; set; }
    }

    public class Vector2Control
    {
        internal Vector2 Value { get; set; }

        public Vector2 ReadValue() => Value;
    }
}
