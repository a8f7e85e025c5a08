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
            .Where(type => type.Namespace is "Igra" or "Igra.Components" or "Igra.Editor")
            .SelectMany(type => Promises(type).Select(promise => $"{Name(type)}: {promise}"));

        private static IEnumerable<string> Promises(Type type)
        {
            foreach (FieldInfo field in type.GetFields(Declared).Where(IsSerialized))
                yield return $"serializes {Name(field.FieldType)} {field.Name}";
            if (!type.IsVisible) yield break;
            foreach (Type parent in type.GetInterfaces().Append(type.BaseType ?? typeof(object)))
                if (!type.IsEnum) yield return $"is {Name(parent)}";
            // A new member would break every class that implements it.
            if (type.IsInterface) yield return $"requires {type.GetMethods().Count(method => method.IsAbstract)} methods";
            foreach (FieldInfo field in type.GetFields(Declared).Where(field => field.IsPublic && !field.IsSpecialName))
            {
                string value = field.IsLiteral ? FormattableString.Invariant($" = {field.GetRawConstantValue()}") : "";
                yield return $"{(field.IsStatic ? "static " : "")}{Name(field.FieldType)} {field.Name}{value}";
            }
            foreach (MethodBase method in type.GetMembers(Declared).OfType<MethodBase>())
            {
                if (!method.IsPublic && !method.IsFamily) continue;
                string result = method is MethodInfo returning ? Name(returning.ReturnType) + " " : "";
                string parameters = string.Join(", ", method.GetParameters().Select(Describe));
                yield return $"{(method.IsStatic ? "static " : "")}{result}{method.Name}({parameters})";
            }
        }

        private static bool IsSerialized(FieldInfo field) =>
            field.CustomAttributes.Any(attribute => attribute.AttributeType.Name == "SerializeField");

        private static string Describe(ParameterInfo parameter) =>
            $"{(parameter.IsOut ? "out " : "")}{Name(parameter.ParameterType)} {parameter.Name}" +
            (parameter.IsOptional ? "?" : "");

        private static string Name(Type type) =>
            type.HasElementType ? Name(type.GetElementType()!) + type.Name.Substring(type.GetElementType()!.Name.Length)
            : type.IsGenericType ? $"{type.Name.Split('`')[0]}<{string.Join(", ", type.GetGenericArguments().Select(Name))}>"
            : type.IsNested && !type.IsGenericParameter ? $"{Name(type.DeclaringType!)}.{type.Name}"
            : type.Name;
    }
}
