#nullable enable
using System;
using System.Linq;
using Igra.Components;
using UnityEditor;
using UnityEngine;

[assembly: System.Runtime.CompilerServices.InternalsVisibleTo("Igra.Inventory.Editor")]

namespace Igra.Editor
{
    /// <summary>Draws a number as a choice among names.</summary>
    internal static class NamedChoice
    {
        /// <summary>A value that is not on offer is kept, and shown as missing.</summary>
        public static void Draw(Rect position, SerializedProperty property, GUIContent label, string[] names,
            int[] values)
        {
            if (Array.IndexOf(values, property.intValue) < 0)
            {
                names = names.Append($"Missing ({property.intValue})").ToArray();
                values = values.Append(property.intValue).ToArray();
            }
            label = EditorGUI.BeginProperty(position, label, property);
            EditorGUI.BeginChangeCheck();
            int chosen = EditorGUI.IntPopup(position, label, property.intValue,
                Array.ConvertAll(names, name => new GUIContent(name)), values);
            if (EditorGUI.EndChangeCheck()) property.intValue = chosen;
            EditorGUI.EndProperty();
        }
    }

    [CustomPropertyDrawer(typeof(SortingLayerIdAttribute))]
    internal sealed class SortingLayerDrawer : PropertyDrawer
    {
        public override void OnGUI(Rect position, SerializedProperty property, GUIContent label) =>
            NamedChoice.Draw(position, property, label, Array.ConvertAll(SortingLayer.layers, layer => layer.name),
                Array.ConvertAll(SortingLayer.layers, layer => layer.id));
    }
}
