#nullable enable
using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using UnityEngine;
using Object = UnityEngine.Object;

namespace Headless
{
    /// <summary>Unity's rules for which fields it keeps.</summary>
    internal static class Serialization
    {
        public const BindingFlags Declared =
            BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;

        private static readonly Dictionary<(Type, bool), FieldInfo[]> Kept = new();

        public static string Key(FieldInfo field) => field.GetCustomAttribute<SavedAttribute>()?.Key ?? field.Name;

        /// <summary>
        /// The fields that a file holds; or those that outlast a reload, which takes private ones too.
        /// </summary>
        public static FieldInfo[] Fields(Type type, bool reload = false)
        {
            if (Kept.TryGetValue((type, reload), out FieldInfo[]? known)) return known;
            return Kept[(type, reload)] = AllFields(type).Where(field => field.IsDefined(typeof(SavedAttribute))
                || (!field.IsInitOnly && !field.IsNotSerialized && CanSave(field.FieldType) && (field.IsPublic
                    || field.IsDefined(typeof(SerializeField)) || (reload && !IsUnitys(field.DeclaringType)))))
                        .ToArray();
        }

        public static Type? ElementOf(Type type) => type.IsArray && type.GetArrayRank() == 1 ? type.GetElementType()
            : type.IsGenericType && type.GetGenericTypeDefinition() == typeof(List<>) ? type.GenericTypeArguments[0]
                : null;

        /// <summary>An array or a list of the given type.</summary>
        public static object Collect(Type type, IEnumerable<object?> items)
        {
            object?[] values = items.ToArray();
            var array = Array.CreateInstance(ElementOf(type)!, values.Length);
            for (int i = 0; i < values.Length; i++) array.SetValue(values[i], i);
            return type.IsArray ? array : Activator.CreateInstance(type, array);
        }

        /// <summary>Like Unity, turns null strings, lists and plain classes into empty ones.</summary>
        public static void Copy(object from, object to, Func<Object, Object> map, bool reload = false)
        {
            foreach (FieldInfo field in Fields(from.GetType(), reload))
                field.SetValue(to, Clone(field.GetValue(from), field.FieldType, map, reload));
        }

        /// <summary>
        /// Sets what a reload loses back to its initial value. Keeping the instance keeps references to it.
        /// </summary>
        public static void Reload(Object script)
        {
            var fresh = (Object)Activator.CreateInstance(script.GetType(), true);
            Engine.Objects.RemoveAt(Engine.Objects.LastIndexOf(fresh));
            Copy(script, fresh, same => same, reload: true);
            foreach (FieldInfo field in AllFields(script.GetType()).Where(field => !IsUnitys(field.DeclaringType)))
                field.SetValue(script, field.GetValue(fresh));
        }

        private static object? Clone(object? value, Type type, Func<Object, Object> map, bool reload)
        {
            if (typeof(Object).IsAssignableFrom(type)) return value is Object used ? map(used) : null;
            if (type == typeof(string)) return value ?? "";
            if (type.IsPrimitive || type.IsEnum) return value;
            if (ElementOf(type) is Type element)
            {
                IEnumerable<object> items = (value as IEnumerable)?.Cast<object>() ?? Enumerable.Empty<object>();
                return Collect(type, items.Select(item => Clone(item, element, map, reload)));
            }
            object copy = Activator.CreateInstance(type, true);
            Copy(value ?? copy, copy, map, reload);
            return copy;
        }

        private static bool IsUnitys(Type type) =>
            type.Namespace?.StartsWith("Unity", StringComparison.Ordinal) == true;

        private static IEnumerable<FieldInfo> AllFields(Type? type) =>
            type == null ? Enumerable.Empty<FieldInfo>() : AllFields(type.BaseType).Concat(type.GetFields(Declared));

        private static bool CanSave(Type type) => ElementOf(type) is Type element
            ? ElementOf(element) == null && CanSave(element)
            : (type.IsPrimitive && type != typeof(IntPtr)) || type.IsEnum || type == typeof(string)
                || typeof(Object).IsAssignableFrom(type)
                || (IsUnitys(type) && type.IsValueType && Fields(type).Length > 0)
                || (type.IsSerializable && !type.IsAbstract && !typeof(Delegate).IsAssignableFrom(type)
                    && type.Namespace?.StartsWith("System", StringComparison.Ordinal) != true);
    }
}
