#nullable enable
using UnityEngine;

namespace Igra.Components
{
    /// <summary>The mouse as panels see it while they show, under either input system. Use it in place of Event.current.</summary>
    public static class PanelMouse
    {
        private const float DoubleClickSeconds = 0.5f, DoubleClickPixels = 4;

        private static Vector2 pressedAt;
        private static float pressTime;

        /// <summary>In pixels from the top left.</summary>
        public static Vector2 Position { get; private set; }

        /// <summary>The button of a press: 0 is left, 1 right and 2 the middle.</summary>
        public static int Button { get; private set; }

        /// <summary>The presses in quick succession that a press completes: 2 for a double click.</summary>
        public static int Clicks { get; private set; }

        /// <summary>Whether Shift is down.</summary>
        public static bool Shift { get; private set; }

        /// <summary>What this pass is for.</summary>
        internal static EventType Pass { get; set; }

        internal static void ReadGui()
        {
            Event input = Event.current;
            if (Devices.AreUsed) Pass = input.type == EventType.Repaint ? EventType.Repaint : EventType.Used;
            else (Pass, Position, Button, Clicks, Shift) = (input.type, input.mousePosition, input.button, input.clickCount, input.shift);
        }

        /// <summary>Follows the devices, and returns whether the mouse has moved.</summary>
        internal static bool ReadDevices()
        {
            Vector2 before = Position;
            Position = new Vector2(Devices.MousePosition.x, Screen.height - Devices.MousePosition.y);
            Shift = Devices.IsShiftDown;
            // The clock starts again with each Play, which statics may outlast.
            float waited = Time.unscaledTime - pressTime;
            if (waited < 0 || waited > DoubleClickSeconds || Vector2.Distance(Position, pressedAt) > DoubleClickPixels) Clicks = 0;
            return Position != before;
        }

        internal static void CountPress(int button) =>
            (Clicks, Button, pressedAt, pressTime) = (button == Button ? Clicks + 1 : 1, button, Position, Time.unscaledTime);

        /// <summary>Keeps the event from everything behind.</summary>
        internal static void Use()
        {
            Pass = EventType.Used;
            if (!Devices.AreUsed) Event.current.Use();
        }
    }
}
