#nullable enable
using System.Collections.Generic;
using UnityEngine.InputSystem.Controls;

// The Input System package. It has no devices until a test plugs them in.
namespace UnityEngine.InputSystem
{
    public enum Key { None, Space, Enter, W = 37, Digit1 = 41 }

    public class Keyboard
    {
        public static Keyboard? current { get; internal set; }
        public IReadOnlyList<KeyControl?> allKeys { get; internal set; } = new KeyControl[0];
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
