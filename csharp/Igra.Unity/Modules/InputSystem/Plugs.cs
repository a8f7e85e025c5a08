#nullable enable
using System;
using System.Linq;
using UnityEngine;
using UnityEngine.InputSystem;
using UnityEngine.InputSystem.Controls;

namespace Headless
{
    /// <summary>Connects the scripted player to the Input System's devices.</summary>
    internal static class Plugs
    {
        /// <summary>Only in the editor does OnGUI get the input too.</summary>
        public static void UseInputSystem(bool alsoGui = false)
        {
            KeyControl[] keys = Enum.GetValues(typeof(Key)).Cast<Key>()
                .Select(key => new KeyControl { keyCode = key }).ToArray();
            (Keyboard.current, Pointer.current) = (new Keyboard { allKeys = keys }, new Mouse());
            (Desk.FeedDevices, Desk.FeedsGui) = (Feed, alsoGui);
        }

        public static void Unplug()
        {
            (Keyboard.current, Pointer.current, Desk.FeedDevices, Desk.FeedsGui) = (null, null, null, true);
            InputAction.Controls.Clear();
        }

        private static void Feed()
        {
            (Keyboard keyboard, Mouse device) = (Keyboard.current!, (Mouse)Pointer.current!);
            device.position.Value = Desk.Pointer;
            if (keyboard.leftShiftKey.isPressed != Desk.Shift) keyboard.leftShiftKey.Set(Desk.Shift);
            foreach (Event input in Desk.ThisFrame)
            {
                if (input.type is EventType.KeyDown or EventType.KeyUp)
                    KeyOf(input.keyCode).Set(input.type == EventType.KeyDown);
                if (input.type is EventType.MouseDown or EventType.MouseUp)
                    (input.button == 0 ? device.press : input.button == 1 ? device.rightButton : device.middleButton)
                        .Set(input.type == EventType.MouseDown);
            }
        }

        private static KeyControl KeyOf(KeyCode code) =>
            Keyboard.current!.allKeys.Single(key =>
                $"{key!.keyCode}" == $"{code}".Replace("Alpha", "Digit").Replace("Return", "Enter"))!;
    }
}
