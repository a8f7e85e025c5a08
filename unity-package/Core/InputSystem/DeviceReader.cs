#nullable enable
#if !ENABLE_LEGACY_INPUT_MANAGER
using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.InputSystem;
using UnityEngine.InputSystem.Controls;

// Nothing refers to this assembly, so the linker would drop it.
[assembly: UnityEngine.Scripting.AlwaysLinkAssembly]

namespace Igra.Components
{
    /// <summary>
    /// Feeds <see cref="Devices"/> where only the Input System package is on, and so IMGUI may get no input.
    /// </summary>
    internal static class DeviceReader
    {
        private static readonly Dictionary<int, KeyCode> Codes = new Dictionary<int, KeyCode>();

#if UNITY_EDITOR
        [UnityEditor.InitializeOnLoadMethod]
#endif
        [RuntimeInitializeOnLoadMethod(RuntimeInitializeLoadType.SubsystemRegistration)]
        private static void Install() => Devices.Reader = Read;

        private static bool Read()
        {
            (Keyboard? keyboard, Pointer? pointer) = (Keyboard.current, Pointer.current);
            for (int i = 0; keyboard != null && i < keyboard.allKeys.Count; i++)
            {
                KeyControl? key = keyboard.allKeys[i];
                if (key != null && HasChanged(key)) Report(CodeOf(key.keyCode), key);
            }
            Devices.IsShiftDown = keyboard != null && (keyboard.leftShiftKey.isPressed || keyboard.rightShiftKey.isPressed);
            if (pointer == null) return keyboard != null;
            Devices.MousePosition = pointer.position.ReadValue();
            Report(KeyCode.Mouse0, pointer.press);
            if (!(pointer is Mouse mouse)) return true;
            Report(KeyCode.Mouse1, mouse.rightButton);
            Report(KeyCode.Mouse2, mouse.middleButton);
            return true;
        }

        private static bool HasChanged(ButtonControl button) =>
            button.wasPressedThisFrame || button.wasReleasedThisFrame;

        private static void Report(KeyCode code, ButtonControl button)
        {
            // Within one frame a key may go down and up, or up and down.
            if (button.wasPressedThisFrame && button.wasReleasedThisFrame) Devices.Changes.Add((code, !button.isPressed));
            if (HasChanged(button)) Devices.Changes.Add((code, button.isPressed));
            Devices.IsMouseDown |= code >= KeyCode.Mouse0 && code <= KeyCode.Mouse2 && button.isPressed;
        }

        private static KeyCode CodeOf(Key key)
        {
            if (Codes.TryGetValue((int)key, out KeyCode code)) return code;
            string name = key == Key.Enter ? nameof(KeyCode.Return)
                : key.ToString().Replace("Digit", "Alpha").Replace("Numpad", "Keypad").Replace("Ctrl", "Control");
            return Codes[(int)key] = Enum.TryParse(name, ignoreCase: true, out code) ? code : KeyCode.None;
        }
    }
}
#endif
