#nullable enable
using System.Collections.Generic;
using UnityEngine;

namespace Igra.Components
{
    /// <summary>
    /// Keys and the mouse, from IMGUI events or, where it alone is on, from the Input System package. Ask in Update.
    /// Mouse buttons are the keys Mouse0 to Mouse2, and a press on the game's own UI does not count.
    /// </summary>
    [AddComponentMenu("Igra/GUI Input"), DisallowMultipleComponent, DefaultExecutionOrder(-1000), Manual("unity")]
    public sealed class GuiInput : MonoBehaviour
    {
        private readonly List<(KeyCode Key, bool IsDown)> pending = new List<(KeyCode, bool)>();
        private readonly HashSet<int> held = new HashSet<int>();
        private readonly HashSet<int> pressed = new HashSet<int>();
        private readonly HashSet<int> released = new HashSet<int>();
        private readonly Dictionary<int, int> presses = new Dictionary<int, int>();

        /// <summary>In pixels from the bottom left, as cameras take it.</summary>
        public Vector2 MousePosition { get; internal set; }

        /// <summary>The direction that a stick, WASD or the arrows ask for, each axis from -1 to 1.</summary>
        public Vector2 Direction => Stick != Vector2.zero ? Stick : new Vector2(
            Axis(KeyCode.D, KeyCode.RightArrow) - Axis(KeyCode.A, KeyCode.LeftArrow),
            Axis(KeyCode.W, KeyCode.UpArrow) - Axis(KeyCode.S, KeyCode.DownArrow));

        /// <summary>From an Action Input on the same object.</summary>
        internal Vector2 Stick { get; set; }

        /// <summary>Whether an Action Input takes the place of the keyboard and the mouse.</summary>
        [field: System.NonSerialized]
        internal bool IgnoresDevices { get; set; }

        /// <summary>The object's own, which is added if it has none.</summary>
        public static GuiInput On(GameObject owner) =>
            owner.TryGetComponent(out GuiInput input) ? input : owner.AddComponent<GuiInput>();

        /// <summary>Whether the key is down.</summary>
        public bool IsHeld(KeyCode key) => held.Contains((int)key);

        /// <summary>Whether the key went down since the last frame. Auto-repeat does not count.</summary>
        public bool WasPressed(KeyCode key) => pressed.Contains((int)key);

        /// <summary>
        /// How often the key has gone down. Compare this in FixedUpdate, which may miss a frame or repeat it.
        /// </summary>
        public int TimesPressed(KeyCode key) => presses.TryGetValue((int)key, out int count) ? count : 0;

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

        // The UI is asked now, since by the next Update the press may have closed it.
        internal void Report(KeyCode key, bool isDown)
        {
            if (!isDown || !IsButton(key) || Devices.IsOverUi?.Invoke(MousePosition) != true)
                pending.Add((key, isDown));
        }

        private static bool IsButton(KeyCode key) => key >= KeyCode.Mouse0 && key <= KeyCode.Mouse2;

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
                if (isDown && IsButton(key) && GUIUtility.hotControl != 0) continue;
                if (!(isDown ? held.Add((int)key) : held.Remove((int)key))) continue;
                (isDown ? pressed : released).Add((int)key);
                if (isDown) presses[(int)key] = TimesPressed(key) + 1;
            }
            pending.Clear();
        }

        // Presses wait for the next Update, by when an IMGUI control may have taken them.
        private void LateUpdate()
        {
            Devices.Read();
            if (!Devices.AreUsed || IgnoresDevices) return;
            MousePosition = Devices.MousePosition;
            foreach ((KeyCode key, bool isDown) in Devices.Changes) Report(key, isDown);
        }

        private void OnGUI()
        {
            if (Devices.AreUsed || IgnoresDevices) return;
            Event input = Event.current;
            EventType type = input.type;
            bool isButton = type == EventType.MouseDown || type == EventType.MouseUp;
            if (isButton || type == EventType.Repaint)
                MousePosition = new Vector2(input.mousePosition.x, Screen.height - input.mousePosition.y);
            if (isButton) Report(KeyCode.Mouse0 + input.button, type == EventType.MouseDown);
            if (type == EventType.KeyDown || type == EventType.KeyUp) Report(input.keyCode, type == EventType.KeyDown);
        }
    }
}
