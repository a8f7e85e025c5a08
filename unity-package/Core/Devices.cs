#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace Igra.Components
{
    /// <summary>This frame's input from the Input System package, where it alone is on and IMGUI may get none.</summary>
    internal static class Devices
    {
        private static int frame = -1;

        /// <summary>Fills in the rest, and returns whether there are devices to read.</summary>
        public static Func<bool>? Reader { get; set; }

        /// <summary>Whether the game's UI is at a pixel. The uGUI assembly sets this, if there is one.</summary>
        public static Func<Vector2, bool>? IsOverUi { get; set; }

        /// <summary>Whether input comes from here. IMGUI's, which the editor still sends, is then ignored.</summary>
        public static bool AreUsed { get; private set; }

        public static List<(KeyCode Key, bool IsDown)> Changes { get; } = new List<(KeyCode, bool)>();

        /// <summary>In pixels from the bottom left.</summary>
        public static Vector2 MousePosition { get; set; }

        public static bool IsMouseDown { get; set; }

        public static bool IsShiftDown { get; set; }

        /// <summary>Call this in LateUpdate. The first call of a frame reads for everyone.</summary>
        public static void Read()
        {
            if (frame == Time.frameCount) return;
            (frame, IsMouseDown, IsShiftDown) = (Time.frameCount, false, false);
            Changes.Clear();
            AreUsed = Reader?.Invoke() == true;
        }
    }
}
