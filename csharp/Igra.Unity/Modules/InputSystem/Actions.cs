#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using UnityEngine.InputSystem.Controls;

namespace UnityEngine.InputSystem
{
    public enum InputActionType { Value, Button, PassThrough }

    /// <summary>Here, it has one binding.</summary>
    [Serializable]
    public sealed class InputAction
    {
        /// <summary>The controls that a test has plugged in, by their paths.</summary>
        internal static readonly Dictionary<string, object> Controls = new();

        [Saved("path")] private string path;

        public InputAction() => path = "";

        public InputAction(string? name = null, InputActionType type = default, string? binding = null,
            string? interactions = null, string? processors = null, string? expectedControlType = null) =>
            path = binding ?? "";

        public bool enabled { get; private set; }
        private object? Control => enabled ? Controls.GetValueOrDefault(path) : null;

        public void Enable() => enabled = true;
        public void Disable() => enabled = false;
        public bool IsPressed() => Control is ButtonControl { isPressed: true };
        public bool WasPressedThisFrame() => Control is ButtonControl { wasPressedThisFrame: true };

        public TValue ReadValue<TValue>() where TValue : struct
        {
            Vector2 value = (Control as Vector2Control)?.Value ?? default;
            return MemoryMarshal.Cast<Vector2, TValue>(MemoryMarshal.CreateSpan(ref value, 1))[0];
        }
    }

    public class InputActionReference : ScriptableObject
    {
        public InputAction? action { get; internal set; }
    }

    [Serializable]
    public struct InputActionProperty
    {
        [Saved("m_Action")] private InputAction? own;
        [Saved("m_Reference")] private InputActionReference? shared;

        public InputActionProperty(InputAction action) => (own, shared) = (action, null);
        public InputActionProperty(InputActionReference reference) => (own, shared) = (null, reference);

        public InputAction? action => shared != null ? shared.action : own;
        public InputActionReference? reference => shared;
    }
}
