#nullable enable
using System.Collections.Generic;
using UnityEngine;

namespace Igra.Components
{
    /// <summary>
    /// Keys and the mouse, from IMGUI events or, where it alone is on, from the Input System package. Ask in Update.
    /// Mouse buttons are the keys Mouse0 to Mouse2, and a press that an IMGUI control takes does not count.
    /// </summary>
    [AddComponentMenu("Igra/GUI Input"), DisallowMultipleComponent, DefaultExecutionOrder(-1000)]
    public sealed class GuiInput : MonoBehaviour
    {
        private readonly List<(KeyCode Key, bool IsDown)> pending = new List<(KeyCode, bool)>();
        private readonly HashSet<int> held = new HashSet<int>();
        private readonly HashSet<int> pressed = new HashSet<int>();
        private readonly HashSet<int> released = new HashSet<int>();

        /// <summary>In pixels from the bottom left, as cameras take it.</summary>
        public Vector2 MousePosition { get; private set; }

        /// <summary>The direction that WASD or the arrows ask for, each axis from -1 to 1.</summary>
        public Vector2 Direction => new Vector2(
            Axis(KeyCode.D, KeyCode.RightArrow) - Axis(KeyCode.A, KeyCode.LeftArrow),
            Axis(KeyCode.W, KeyCode.UpArrow) - Axis(KeyCode.S, KeyCode.DownArrow));

        /// <summary>The object's own, which is added if it has none.</summary>
        public static GuiInput On(GameObject owner) =>
            owner.TryGetComponent(out GuiInput input) ? input : owner.AddComponent<GuiInput>();

        /// <summary>Whether the key is down.</summary>
        public bool IsHeld(KeyCode key) => held.Contains((int)key);

        /// <summary>Whether the key went down since the last frame. Auto-repeat does not count.</summary>
        public bool WasPressed(KeyCode key) => pressed.Contains((int)key);

        /// <summary>Whether the key came up since the last frame.</summary>
        public bool WasReleased(KeyCode key) => released.Contains((int)key);

        /// <summary>Where the mouse points at a plane, through the main camera.</summary>
        public bool PointsAt(Plane plane, out Vector3 point)
        {
            point = default;
            if (Camera.main == null) return false;
            Ray ray = Camera.main.ScreenPointToRay(MousePosition);
            bool hits = plane.Raycast(ray, out float distance);
            point = ray.GetPoint(distance);
            return hits;
        }

        private void Report(KeyCode key, bool isDown) => pending.Add((key, isDown));

        private float Axis(KeyCode key, KeyCode other) => IsHeld(key) || IsHeld(other) ? 1 : 0;

        // The layout pass makes garbage.
        private void OnEnable() => useGUILayout = false;

        private void OnDisable() => OnApplicationFocus(false);

        private void OnApplicationFocus(bool hasFocus)
        {
            if (hasFocus) return;
            pending.Clear();
            held.Clear();
            pressed.Clear();
        }

        private void Update()
        {
            pressed.Clear();
            released.Clear();
            foreach ((KeyCode key, bool isDown) in pending)
            {
                if (isDown && key >= KeyCode.Mouse0 && GUIUtility.hotControl != 0) continue;
                if (isDown ? held.Add((int)key) : held.Remove((int)key)) (isDown ? pressed : released).Add((int)key);
            }
            pending.Clear();
        }

        // Presses wait for the next Update, by when an IMGUI control may have taken them.
        private void LateUpdate()
        {
            Devices.Read();
            if (!Devices.AreUsed) return;
            MousePosition = Devices.MousePosition;
            foreach ((KeyCode key, bool isDown) in Devices.Changes) Report(key, isDown);
        }

        private void OnGUI()
        {
            if (Devices.AreUsed) return;
            Event input = Event.current;
            EventType type = input.type;
            bool isButton = type == EventType.MouseDown || type == EventType.MouseUp;
            if (isButton) Report(KeyCode.Mouse0 + input.button, type == EventType.MouseDown);
            if (type == EventType.KeyDown || type == EventType.KeyUp) Report(input.keyCode, type == EventType.KeyDown);
            if (isButton || type == EventType.Repaint)
                MousePosition = new Vector2(input.mousePosition.x, Screen.height - input.mousePosition.y);
        }
    }
}
