#nullable enable
using System;
using System.Collections.Generic;
using System.Reflection;
using UnityEngine;

namespace Headless
{
    /// <summary>Where one MonoBehaviour is in Unity's lifecycle, and its messages.</summary>
    internal sealed class Script
    {
        private readonly Dictionary<string, Action?> messages = new();
        private readonly bool runsInEditMode;

        public Script(MonoBehaviour owner)
        {
            Owner = owner;
            Order = owner.GetType().GetCustomAttribute<DefaultExecutionOrder>()?.order ?? 0;
            runsInEditMode = owner.GetType().IsDefined(typeof(ExecuteAlways), false);
        }

        public MonoBehaviour Owner { get; }
        public int Order { get; }
        public bool IsAwake { get; private set; }
        public bool IsEnabled { get; private set; }
        public bool HasStarted { get; set; }
        public int GuiDepth { get; set; }

        /// <summary>Sends whichever of Awake, OnEnable and OnDisable is due.</summary>
        public void Refresh()
        {
            if (!Owner || !(Application.IsPlaying(Owner) || runsInEditMode)) return;
            if (!IsAwake && Owner.gameObject.activeInHierarchy)
            {
                IsAwake = true;
                Send("Awake");
            }
            if (Owner) SetEnabled(Owner.enabled && Owner.gameObject.activeInHierarchy);
        }

        public void SetEnabled(bool enabled)
        {
            if (enabled == IsEnabled) return;
            IsEnabled = enabled;
            if (enabled)
            {
                int place = Engine.Running.Count;
                while (place > 0 && Engine.Running[place - 1].Order > Order) place--;
                Engine.Running.Insert(place, this);
            }
            else Engine.Running.Remove(this);
            Send(enabled ? "OnEnable" : "OnDisable");
        }

        public void Send(string message)
        {
            if (!messages.TryGetValue(message, out Action? call)) messages[message] = call = Bind(Owner, message);
            Engine.Guard(call);
        }

        /// <summary>The most derived method of that name, whatever its access.</summary>
        public static Action? Bind(object receiver, string message)
        {
            for (Type? type = receiver.GetType(); type != null; type = type.BaseType)
            {
                MethodInfo? method = type.GetMethod(message, Serialization.Declared, null, Type.EmptyTypes, null);
                if (method != null) return (Action)method.CreateDelegate(typeof(Action), receiver);
            }
            return null;
        }
    }
}
