#nullable enable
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
    /// Feeds <see cref="GuiInput"/> where only the Input System package is on, and so IMGUI may get no input.
    /// </summary>
    internal static class DeviceReader
    {
        private static readonly Dictionary<int, KeyCode> Codes = new Dictionary<int, KeyCode>();

#if UNITY_EDITOR
        [UnityEditor.InitializeOnLoadMethod]
#endif
        [RuntimeInitializeOnLoadMethod(RuntimeInitializeLoadType.SubsystemRegistration)]
        private static void Install() => GuiInput.DeviceReader = Read;

        private static bool Read(GuiInput input)
        {
            (Keyboard? keyboard, Pointer? pointer) = (Keyboard.current, Pointer.current);
            for (int i = 0; keyboard != null && i < keyboard.allKeys.Count; i++)
            {
                KeyControl? key = keyboard.allKeys[i];
                if (key != null && HasChanged(key)) Report(input, CodeOf(key.keyCode), key);
            }
            if (pointer == null) return keyboard != null;
            input.MousePosition = pointer.position.ReadValue();
            Report(input, KeyCode.Mouse0, pointer.press);
            if (!(pointer is Mouse mouse)) return true;
            Report(input, KeyCode.Mouse1, mouse.rightButton);
            Report(input, KeyCode.Mouse2, mouse.middleButton);
            return true;
        }

        private static bool HasChanged(ButtonControl button) =>
            button.wasPressedThisFrame || button.wasReleasedThisFrame;

        private static void Report(GuiInput input, KeyCode code, ButtonControl button)
        {
            // Within one frame a key may go down and up, or up and down.
            if (button.wasPressedThisFrame && button.wasReleasedThisFrame) input.Report(code, !button.isPressed);
            if (HasChanged(button)) input.Report(code, button.isPressed);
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
