#nullable enable
using System;
using System.Linq;
using UnityEngine;
using UnityEngine.InputSystem;
using UnityEngine.InputSystem.Controls;

namespace Headless
{
    internal static partial class Desk
    {
        private static bool feedsDevices, feedsGui = true;

        /// <summary>Sends the player's input to the Input System. Only in the editor does OnGUI get it too.</summary>
        public static void UseInputSystem(bool alsoGui = false)
        {
            KeyControl[] keys = Enum.GetValues(typeof(Key)).Cast<Key>().Select(key => new KeyControl { keyCode = key }).ToArray();
            (Keyboard.current, Pointer.current) = (new Keyboard { allKeys = keys }, new Mouse());
            (feedsDevices, feedsGui) = (true, alsoGui);
        }

        /// <summary>Runs before each frame.</summary>
        public static void FeedDevices()
        {
            if (!feedsDevices) return;
            (Keyboard keyboard, Mouse device) = (Keyboard.current!, (Mouse)Pointer.current!);
            device.position.Value = new Vector2(mouse.x, Screen.height - mouse.y);
            if (keyboard.leftShiftKey.isPressed != Shift) keyboard.leftShiftKey.Set(Shift);
            foreach (Event input in Pending)
            {
                if (input.type is EventType.KeyDown or EventType.KeyUp)
                    KeyOf(input.keyCode).Set(input.type == EventType.KeyDown);
                if (input.type is EventType.MouseDown or EventType.MouseUp)
                    (input.button == 0 ? device.press : input.button == 1 ? device.rightButton : device.middleButton).Set(input.type == EventType.MouseDown);
            }
            if (!feedsGui) Pending.Clear();
        }

        private static KeyControl KeyOf(KeyCode code) =>
            Keyboard.current!.allKeys.Single(key => $"{key!.keyCode}" == $"{code}".Replace("Alpha", "Digit").Replace("Return", "Enter"))!;

        public static void UnplugDevices() => (Keyboard.current, Pointer.current, feedsDevices, feedsGui) = (null, null, false, true);
    }
}
