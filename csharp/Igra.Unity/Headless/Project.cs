#nullable enable
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.Serialization.Json;
using System.Text.RegularExpressions;
using System.Xml;
using System.Xml.Linq;
using UnityEngine;
using Object = UnityEngine.Object;

namespace Headless
{
    /// <summary>
    /// The unpacked package in the working folder. Beside each YAML asset, `cargo xtask test unity` leaves its
    /// documents as JSON. Loading is strict: a key with no field, an omitted field of Unity's own, or a reference
    /// to nothing, throws.
    /// </summary>
    internal static class Project
    {
        /// <summary>Keys that say nothing to a headless run.</summary>
        private static readonly HashSet<string> Ignored = new()
        {
            "serializedVersion", "m_ObjectHideFlags", "m_CorrespondingSourceObject", "m_PrefabInstance",
                "m_PrefabAsset",
            "m_EditorHideFlags", "m_EditorClassIdentifier", "m_RootOrder", "m_Script",
        };

        private static readonly Dictionary<string, Dictionary<long, Object>> Loaded = new();

        private static readonly Dictionary<string, string> PathsByGuid = Directory
            .EnumerateFiles("Assets", "*.meta", SearchOption.AllDirectories)
            .ToDictionary(meta => File.ReadLines(meta).ElementAt(1)["guid: ".Length..],
                meta => meta[..^".meta".Length]);

        public static Assembly[] Assemblies { get; } = Paths.Where(path => Path.GetExtension(path) == ".asmdef")
            .Select(path => Assembly.Load(Path.GetFileNameWithoutExtension(path))).ToArray();

        public static IEnumerable<string> Paths => PathsByGuid.Values.OrderBy(path => path, StringComparer.Ordinal);

        public static string PathOf(string fileName) => Paths.Single(path => Path.GetFileName(path) == fileName);

        /// <summary>An asset by its file name, such as <c>Turret.prefab</c>.</summary>
        public static T Asset<T>(string fileName) where T : Object => Load<T>(PathOf(fileName));

        public static T Load<T>(string path) where T : Object => !File.Exists(path) ? null!
            : Shared(path).Values.OfType<T>()
                .FirstOrDefault(found => found is not GameObject part || !part.transform.parent)!;

        public static string GuidOf(string path) => PathsByGuid.Single(known => known.Value == path).Key;

        /// <summary>Empty for the package's root folder, which has no .meta file in the tarball.</summary>
        public static string PathOfGuid(string guid) =>
            Path.GetDirectoryName(PathsByGuid[guid]) == "Assets" && Directory.Exists(PathsByGuid[guid]) ? ""
            : PathsByGuid[guid];

        /// <summary>A file, the files that it refers to, and theirs in turn.</summary>
        public static IEnumerable<string> Dependencies(string path) => !File.Exists($"{path}.json") ? new[] { path }
            : Regex.Matches(File.ReadAllText(path), @"guid: (\w+)").Select(found => found.Groups[1].Value).Distinct()
                .Where(PathsByGuid.ContainsKey).SelectMany(guid => Dependencies(PathsByGuid[guid])).Append(path);

        /// <summary>Forgets a file that has been written again.</summary>
        public static void Import(string path) => Loaded.Remove(path);

        /// <summary>New objects for a file, by their ids in it.</summary>
        public static Dictionary<long, Object> Read(string path, bool isAsset = false)
        {
            var objects = new Dictionary<long, Object>();
            if (isAsset) Loaded[path] = objects;
            if (Path.GetExtension(path) == ".shader") objects[4800000] = new Shader(File.ReadAllText(path));
            else if (!File.Exists($"{path}.json"))
                objects[4900000] =
                    new TextAsset(File.ReadAllBytes(path)) { name = Path.GetFileNameWithoutExtension(path) };
            else ReadDocuments(path, objects);
            foreach (Object made in objects.Values) made.IsAsset = isAsset;
            foreach (ScriptableObject asset in objects.Values.OfType<ScriptableObject>())
                Engine.Send(asset, "OnEnable");
            return objects;
        }

        /// <summary>Fills an object from JSON. References resolve within the given file's objects.</summary>
        public static object Fill(object target, XElement values, Dictionary<long, Object> file)
        {
            foreach (XElement value in values.Elements())
            {
                string key = KeyOf(value);
                if (Ignored.Contains(key)) continue;
                FieldInfo field =
                    Serialization.Fields(target.GetType()).SingleOrDefault(found => Serialization.Key(found) == key)
                    ?? throw new InvalidDataException($"{target.GetType()} has no serialized field {key}.");
                field.SetValue(target, Parse(value, field.FieldType, file));
            }
            return target;
        }

        public static XElement ParseJson(byte[] json) =>
            XElement.Load(JsonReaderWriterFactory.CreateJsonReader(json, XmlDictionaryReaderQuotas.Max));

        private static string KeyOf(XElement value) => (string?)value.Attribute("item") ?? value.Name.LocalName;

        private static Dictionary<long, Object> Shared(string path) =>
            Loaded.TryGetValue(path, out Dictionary<long, Object>? known) ? known : Read(path, isAsset: true);

        private static void ReadDocuments(string path, Dictionary<long, Object> objects)
        {
            XElement[] documents = ParseJson(File.ReadAllBytes($"{path}.json")).Elements()
                .Where(document => !document.Element("class").Value.EndsWith("Settings", StringComparison.Ordinal))
                    .ToArray();
            foreach (XElement document in documents) RefuseOmissions(path, document);
            foreach (XElement document in documents)
            {
                var made = (Object)Activator.CreateInstance(TypeOf(document), true);
                Serialization.Copy(made, made, same => same);
                objects.Add((long)document.Element("id"), made);
            }
            foreach (XElement document in documents)
                Fill(objects[(long)document.Element("id")], document.Element("fields"), objects);
            foreach (Component part in objects.Values.OfType<Component>())
            {
                bool Has(Type type) => part.gameObject.Slots.Any(slot => type.IsInstanceOfType(slot.Component));
                if (!part.gameObject.Slots.Any(slot => slot.Component == part)
                    || !part.GetType().GetCustomAttributes<RequireComponent>().All(required => Has(required.m_Type0)))
                    throw new InvalidDataException(
                        $"In {path}, {part} is loose, or lacks a component that it requires.");
            }
        }

        // A script's field keeps its initial value. What one of Unity's own would get is not documented.
        private static void RefuseOmissions(string path, XElement document)
        {
            Type type = TypeOf(document);
            string? omitted = Serialization.Fields(type).Where(field => field.IsDefined(typeof(SavedAttribute)))
                .Select(Serialization.Key).Except(document.Element("fields").Elements().Select(KeyOf))
                .FirstOrDefault(key => key != "m_Name" || !type.IsSubclassOf(typeof(Component)));
            if (omitted != null) throw new InvalidDataException($"In {path}, a {type} omits {omitted}.");
        }

        // Unity binds a script to the class that has its file's name.
        private static Type TypeOf(XElement document)
        {
            string? script = document.Element("fields").Element("m_Script")?.Element("guid").Value;
            if (script == null)
                return BuiltIn.TypeNamed($"UnityEngine.{document.Element("class").Value}");
            if (BuiltIn.Scripts.TryGetValue(script, out string? name))
                return BuiltIn.TypeNamed($"UnityEngine.UI.{name}");
            return Assemblies.SelectMany(assembly => assembly.GetTypes()).Single(type =>
                type.IsSubclassOf(typeof(Object))
                    && type.Name == Path.GetFileNameWithoutExtension(PathsByGuid[script]));
        }

        private static object? Parse(XElement value, Type type, Dictionary<long, Object> file)
        {
            if (typeof(Object).IsAssignableFrom(type))
            {
                (long id, string? guid) = ((long)value.Element("fileID"), (string?)value.Element("guid"));
                return id == 0 ? null : guid == null ? file[id] : BuiltIn.Asset(guid, id)
                    ?? Shared(PathsByGuid[guid])[id];
            }
            if (Serialization.ElementOf(type) is Type element)
                return Serialization.Collect(type, value.Elements().Select(item => Parse(item, element, file)));
            if (type == typeof(string)) return value.Value;
            if (type == typeof(bool)) return (bool)value;
            if (type == typeof(int)) return unchecked((int)(long)value);
            if (type.IsEnum) return Enum.ToObject(type, (long)value);
            if (type.IsPrimitive) return Convert.ChangeType(value.Value, type);
            if (!value.HasElements) throw new InvalidDataException($"{value.Name} is not a {type}.");
            return Fill(Activator.CreateInstance(type, true), value, file);
        }
    }
}
