#nullable enable
using System;
using System.Linq;
using System.Reflection;
using Headless;
using UnityEngine;

namespace UnityEditor
{
    public class SerializedObject : IDisposable
    {
        public SerializedObject(UnityEngine.Object obj) => targetObject = obj;

        public UnityEngine.Object targetObject { get; }

        /// <summary>Only the object's own fields.</summary>
        public SerializedProperty? FindProperty(string propertyPath) => Serialization.Fields(targetObject.GetType())
            .Where(field => Serialization.Key(field) == propertyPath)
            .Select(field => new SerializedProperty(this, targetObject, field)).FirstOrDefault();

        public void Dispose() { }
    }

    public class SerializedProperty
    {
        private readonly object holder;
        private readonly FieldInfo field;

        internal SerializedProperty(SerializedObject whole, object holder, FieldInfo field) =>
            (serializedObject, this.holder, this.field) = (whole, holder, field);

        public SerializedObject serializedObject { get; }
        public bool boolValue => (bool)field.GetValue(holder);

        public int intValue
        {
            get => (int)field.GetValue(holder);
            set => field.SetValue(holder, value);
        }
    }

    public sealed class CustomPropertyDrawer : Attribute
    {
        public CustomPropertyDrawer(Type type) => Drawn = type;

        internal Type Drawn { get; }
    }

    public abstract class PropertyDrawer
    {
        public virtual void OnGUI(Rect position, SerializedProperty property, GUIContent label) { }
    }

    public sealed class EditorGUI
    {
        /// <summary>What the last popup showed and offered, and what the user is about to choose from it.</summary>
        internal static string? Shown, Choice;
        internal static string[] Offered = new string[0];
        internal static bool HasChanged;

        public static GUIContent BeginProperty(Rect totalPosition, GUIContent label, SerializedProperty property) =>
            label;
        public static void EndProperty() { }
        public static void BeginChangeCheck() => HasChanged = false;
        public static bool EndChangeCheck() => HasChanged;

        public static int IntField(Rect position, GUIContent label, int value)
        {
            (Shown, Offered) = ($"{value}", new string[0]);
            return value;
        }

        public static int IntPopup(Rect position, GUIContent label, int selectedValue, GUIContent[] displayedOptions,
            int[] optionValues)
        {
            Offered = displayedOptions.Select(option => option.text).ToArray();
            Shown = Offered.ElementAtOrDefault(Array.IndexOf(optionValues, selectedValue));
            HasChanged |= Choice != null;
            int chosen = Choice == null ? selectedValue : optionValues[Array.IndexOf(Offered, Choice)];
            Choice = null;
            return chosen;
        }
    }
}
