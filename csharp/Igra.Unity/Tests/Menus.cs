#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using UnityEditor;
using UnityEngine;

namespace Igra.Tests
{
    /// <summary>A component's menu in the Inspector.</summary>
    internal static class Menus
    {
        private const BindingFlags Statics = BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic;

        /// <summary>The items that are not greyed out, by name.</summary>
        public static Dictionary<string, Action> Of(Component component)
        {
            var items = new Dictionary<string, Action>();
            var command = new object[] { new MenuCommand(component) };
            var added = typeof(Editor.SceneBaker).Assembly.GetTypes().SelectMany(type => type.GetMethods(Statics))
                .Select(method => (Method: method, Item: method.GetCustomAttribute<MenuItem>()))
                .Where(found => found.Item != null).ToArray();
            for (Type type = component.GetType(); type != typeof(Component); type = type.BaseType)
            {
                foreach (MethodInfo method in type.GetMethods(Headless.Serialization.Declared))
                {
                    if (method.GetCustomAttribute<ContextMenu>() is ContextMenu item)
                        items[item.menuItem] = () => method.Invoke(component, null);
                }
                string prefix = $"CONTEXT/{type.Name}/";
                foreach (var item in added.Where(found => found.Item.menuItem.StartsWith(prefix))
                    .GroupBy(found => found.Item.menuItem[prefix.Length..]))
                {
                    if (item.All(found => !found.Item.validate || (bool)found.Method.Invoke(null, command)))
                        items[item.Key] = () => item.Single(found => !found.Item.validate).Method.Invoke(null, command);
                }
            }
            return items;
        }
    }
}
