#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.InputSystem;

namespace Igra.Components
{
    /// <summary>An input action that stands for a key.</summary>
    [Serializable]
    public struct KeyAction
    {
        [Tooltip("A button.")]
        public InputActionProperty action;

        [Tooltip("Space makes a Character Mover jump, Mouse 0 is a click, and Alpha 1 to 9 use an inventory's slots.")]
        public KeyCode key;
    }

    /// <summary>Drives the GUI Input on its object, and so a Character Mover there, from input actions.</summary>
    [AddComponentMenu("Igra/Action Input"), Manual("unity"), DisallowMultipleComponent, DefaultExecutionOrder(-1001)]
    [RequireComponent(typeof(GuiInput))]
    public sealed class ActionInput : MonoBehaviour
    {
        [Tooltip("A Vector 2, for the direction.")]
        public InputActionProperty move =
            new InputActionProperty(new InputAction("Move", binding: "<Gamepad>/leftStick"));

        [Tooltip("A Vector 2, for the pointer's position on the screen. It counts when the actions replace " +
            "the devices.")]
        public InputActionProperty point =
            new InputActionProperty(new InputAction("Point", binding: "<Pointer>/position"));

        [Tooltip("Actions that stand for keys and mouse buttons.")]
        public List<KeyAction> buttons = new List<KeyAction>
        {
            new KeyAction
            {
                action = new InputActionProperty(new InputAction("Jump", InputActionType.Button,
                    "<Gamepad>/buttonSouth")),
                key = KeyCode.Space,
            },
        };

        [Tooltip("Ignore the keyboard and the mouse, except through these actions.")]
        public bool replaceDevices;

        private readonly List<KeyCode> held = new List<KeyCode>(), wasHeld = new List<KeyCode>();
        private GuiInput input = null!;

        private static void Switch(InputActionProperty property, bool isOn)
        {
            // An action of an asset may have other users, so it is never switched off.
            if (isOn) property.action?.Enable();
            else if (property.reference == null) property.action?.Disable();
        }

        private void SwitchAll(bool isOn)
        {
            Switch(move, isOn);
            Switch(point, isOn);
            foreach (KeyAction button in buttons) Switch(button.action, isOn);
        }

        private void OnEnable()
        {
            input = GetComponent<GuiInput>();
            SwitchAll(true);
        }

        private void OnDisable()
        {
            SwitchAll(false);
            foreach (KeyCode key in held) input.Report(key, false);
            held.Clear();
            (input.Stick, input.IgnoresDevices) = (Vector2.zero, false);
        }

        private void Update()
        {
            (input.Stick, input.IgnoresDevices) = (move.action?.ReadValue<Vector2>() ?? Vector2.zero, replaceDevices);
            if (replaceDevices && point.action != null) input.MousePosition = point.action.ReadValue<Vector2>();
            wasHeld.Clear();
            foreach (KeyCode key in held) wasHeld.Add(key);
            held.Clear();
            foreach (KeyAction button in buttons)
            {
                if (!(button.action.action is InputAction action)) continue;
                if (action.WasPressedThisFrame())
                {
                    input.Report(button.key, true);
                    wasHeld.Add(button.key);
                }
                if (action.IsPressed()) held.Add(button.key);
            }
            // An action that is switched off while it is down reports no release.
            foreach (KeyCode key in wasHeld)
            {
                if (!Holds(key)) input.Report(key, false);
            }
        }

        private bool Holds(KeyCode key)
        {
            foreach (KeyCode down in held)
            {
                if (down == key) return true;
            }
            return false;
        }
    }
}
