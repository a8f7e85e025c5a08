#nullable enable
using System;
using Igra.Components;
using UnityEditor;
using UnityEngine;

namespace Igra.Editor
{
    [CustomPropertyDrawer(typeof(ItemIdAttribute))]
    internal sealed class ItemIdDrawer : PropertyDrawer
    {
        private string[]? databases;

        public override void OnGUI(Rect position, SerializedProperty property, GUIContent label)
        {
            ItemDatabase? database = DatabaseFor(property.serializedObject.targetObject);
            if (database == null)
            {
                label = EditorGUI.BeginProperty(position, label, property);
                EditorGUI.BeginChangeCheck();
                int typed = EditorGUI.IntField(position, label, property.intValue);
                if (EditorGUI.EndChangeCheck()) property.intValue = Mathf.Max(typed, 0);
                EditorGUI.EndProperty();
                return;
            }
            // A popup merges entries of one name, and makes a submenu of a slash.
            NamedChoice.Draw(position, property, label,
                database.items.ConvertAll(item => $"{item.name.Replace('/', '|')} ({item.id})").ToArray(),
                database.items.ConvertAll(item => item.id).ToArray());
        }

        private ItemDatabase? DatabaseFor(UnityEngine.Object owner)
        {
            InventoryHolder? holder = owner is Component part ? part.GetComponentInParent<InventoryHolder>(true) : null;
            if (holder != null) return holder.database;
            databases ??= AssetDatabase.FindAssets($"t:{nameof(ItemDatabase)}");
            // The package's own databases make way for the project's.
            string[] paths = Array.ConvertAll(databases, AssetDatabase.GUIDToAssetPath);
            string[] own = Array.FindAll(paths, path =>
                !path.StartsWith(CreateMenu.PackageFolder + "/", StringComparison.Ordinal));
            return own.Length == 1 ? AssetDatabase.LoadAssetAtPath<ItemDatabase>(own[0]) : null;
        }
    }
}
