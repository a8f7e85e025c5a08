using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;

namespace Igra.Tests
{
    /// <summary>Lists what users' code and scenes can depend on in an assembly, one promise to a line.</summary>
    internal static class ApiListing
    {
        private const BindingFlags Declared = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance |
            BindingFlags.Static | BindingFlags.DeclaredOnly;

        public static IEnumerable<string> Lines(Assembly assembly) => assembly.GetTypes()
            .Where(type => HasApi(type) || type.Namespace?.StartsWith("Igra.Components.") == true)
            .SelectMany(type => Promises(type).Select(promise => $"{type.Namespace}.{Name(type)}: {promise}"));

        /// <summary>The samples and the game promise only what their scenes store.</summary>
        private static bool HasApi(Type type) => type.Namespace is "Igra" or "Igra.Components" or "Igra.Editor";

        private static IEnumerable<string> Promises(Type type)
        {
            foreach (FieldInfo field in type.GetFields(Declared).Where(field => IsSerialized(type, field)))
                yield return $"serializes {Name(field.FieldType)} {field.Name}";
            if (!type.IsVisible || !HasApi(type)) yield break;
            if (!type.IsSealed) yield return "can be extended";
            if (!type.IsAbstract) yield return "can be made";
            foreach (string promise in Defaults(type)) yield return promise;
            foreach (Type parent in type.GetInterfaces().Concat(Ancestors(type)))
                if (!type.IsEnum) yield return $"is {Name(parent)}";
            // A new member would break every class that implements it.
            if (type.IsInterface) yield return $"requires {type.GetMethods().Count(method => method.IsAbstract)} methods";
            foreach (FieldInfo field in type.GetFields(Declared).Where(field => field.IsPublic && !field.IsSpecialName))
            {
                string value = field.IsLiteral ? FormattableString.Invariant($" = {field.GetRawConstantValue()}") : "";
                yield return $"{(field.IsStatic ? "static " : "")}{Name(field.FieldType)} {field.Name}{value}";
                if (!field.IsInitOnly && !field.IsLiteral) yield return $"can set {field.Name}";
            }
            // A method may move to a base class.
            IEnumerable<MethodBase> inherited = Ancestors(type).Where(HasApi)
                .SelectMany(parent => parent.GetMethods(Declared).Where(it => parent.IsGenericType || it.IsPublic));
            foreach (MethodBase method in type.GetMembers(Declared).OfType<MethodBase>().Concat(inherited))
            {
                if (!method.IsPublic && !method.IsFamily) continue;
                string result = method is MethodInfo returning ? Name(returning.ReturnType) + " " : "";
                string parameters = string.Join(", ", method.GetParameters().Select(Describe));
                string kind = method.IsStatic ? "static " : method.IsAbstract ? "abstract "
                    : method.IsVirtual && !method.IsFinal && !type.IsSealed ? "virtual " : "";
                yield return $"{(method.IsFamily ? "protected " : "")}{kind}{result}{method.Name}({parameters})";
            }
        }

        private static IEnumerable<Type> Ancestors(Type type)
        {
            for (Type? parent = type.BaseType; parent != null; parent = parent.BaseType) yield return parent;
            if (type.IsInterface) yield return typeof(object);
        }

        /// <summary>An options struct's defaults, which come from the library and so are those of C too.</summary>
        private static IEnumerable<string> Defaults(Type type)
        {
            object? options = type.IsValueType ? type.GetProperty("Default")?.GetValue(null) : null;
            if (options == null) return Array.Empty<string>();
            var properties = type.GetProperties()
                .Where(property => IsNumber(property.PropertyType) && property.GetIndexParameters().Length == 0);
            return properties.Select(property => (property.Name, Value: property.GetValue(options)))
                .Concat(type.GetFields().Where(field => IsNumber(field.FieldType))
                    .Select(field => (field.Name, Value: field.GetValue(options))))
                .Select(part => FormattableString.Invariant($"defaults to {part.Name} = {part.Value}"));
        }

        private static bool IsNumber(Type type) => type.IsPrimitive || type.IsEnum;

        private static bool IsSerialized(Type type, FieldInfo field) =>
            (IsUnityObject(type) || Has(type, "SerializableAttribute") && !type.IsEnum && !type.Name.Contains("<"))
            && (field.IsPublic || Has(field, "SerializeField"))
            && !field.IsStatic && !field.IsInitOnly && !Has(field, "NonSerializedAttribute");

        private static bool IsUnityObject(Type? type) =>
            type != null && (type.FullName == "UnityEngine.Object" || IsUnityObject(type.BaseType));

        private static bool Has(MemberInfo member, string attribute) =>
            member.CustomAttributes.Any(found => found.AttributeType.Name == attribute);

        private static string Describe(ParameterInfo parameter) =>
            (parameter.IsOut ? "out " : parameter.IsIn ? "in " : "") + $"{Name(parameter.ParameterType)} {parameter.Name}" +
            (parameter.IsOptional ? FormattableString.Invariant($" = {parameter.RawDefaultValue ?? "default"}") : "");

        private static string Name(Type type) =>
            type.HasElementType ? Name(type.GetElementType()!) + type.Name.Substring(type.GetElementType()!.Name.Length)
            : type.IsGenericType ? $"{type.Name.Split('`')[0]}<{string.Join(", ", type.GetGenericArguments().Select(Name))}>"
            : type.IsNested && !type.IsGenericParameter ? $"{Name(type.DeclaringType!)}.{type.Name}"
            : type.Name;
    }
}
