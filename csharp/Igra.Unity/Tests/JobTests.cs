#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Reflection.Emit;
using Headless;
using NUnit.Framework;
using Unity.Collections;
using UnityEngine;

namespace Igra.Tests
{
    /// <summary>Burst and the linker are not at hand, so their rules are checked on the compiled code.</summary>
    internal static class JobTests
    {
        private static readonly Dictionary<short, OpCode> Codes =
            typeof(OpCodes).GetFields().Select(field => (OpCode)field.GetValue(null)).ToDictionary(code => code.Value);

        [Test]
        public static void ViewsAndJobQueriesUseNothingThatBurstRefuses()
        {
            IEnumerable<MethodBase> entries = typeof(KdTree).Assembly.GetExportedTypes().Append(typeof(JobQueries))
                .SelectMany(type => type.GetMethods(Serialization.Declared | BindingFlags.Static))
                .Where(method => method.IsPublic && (method.ReturnType == typeof(Status) && !method.IsSpecialName
                    || method.DeclaringType.Name.Contains("View")));
            Assert.True(entries.Count() > 100);
            Assert.Sequence(new string[0], Refusals(entries).Distinct());
            Assert.True(Refusals(new[] { typeof(IgraLibrary).GetMethod(nameof(IgraLibrary.SelfTest)) }).Any());
        }

        [Test]
        public static void NothingThatPlayersRunUsesReflection() => Assert.Sequence(new string[0], Project.Assemblies
            .Where(assembly => !assembly.FullName.Contains("Editor")).SelectMany(assembly => assembly.GetTypes())
            .SelectMany(type => type.GetMethods(Serialization.Declared | BindingFlags.Static))
            // This names a field in the report of a desync, and does without the name if the linker has taken it.
            .Where(method => (method.DeclaringType.DeclaringType?.Name, method.Name) != ("GameArrays", "NameOf"))
            .SelectMany(method => Instructions(method).Select(it => it.Member).OfType<MethodBase>()
                .Where(callee => callee.DeclaringType == typeof(Activator) || callee.Name.StartsWith("SendMessage")
                    || (callee.DeclaringType == typeof(Type) && callee.Name.StartsWith("Get")
                        && callee.Name != "GetTypeFromHandle"))
                .Select(callee => $"{method.DeclaringType}.{method.Name} calls {callee}")));

        [Test]
        public static void NativeArraysOfAnyThreeFloatsAreTakenAndShortOnesRefused()
        {
            using var tree = new KdTree();
            using var neighbors = new NativeArray<Neighbor>(2, Allocator.TempJob);
            using var found = new NativeArray<int>(2, Allocator.TempJob);
            using var points = new NativeArray<(float X, float Y, float Z)>(2, Allocator.TempJob);
            tree.Rebuild(new[] { Vector3.zero, Vector3.up * 5 });
            points.AsSpan()[1].Y = -6;
            Assert.Equal(Status.Ok, JobQueries.TransformPoints(Matrix4x4.Translate(Vector3.up * 6), points));
            Assert.Equal(Status.Ok, tree.View.Nearest(points, 1, neighbors, found));
            Assert.Equal((1, 0), (neighbors[0].Id, neighbors[1].Id));
            Assert.Equal(Status.InvalidArgument, tree.View.Nearest(points, 2, neighbors, found));
            Assert.Equal(Status.InvalidArgument, tree.View.Nearest(found, 1, neighbors, found));

            using var grid = new PathGrid(3, 1, new byte[] { 1, 1, 1 });
            using var requests = new NativeArray<PathRequest>(1, Allocator.TempJob);
            using var paths = new NativeArray<PathResult>(1, Allocator.TempJob);
            using var cells = new NativeArray<Cell>(2, Allocator.TempJob);
            requests.AsSpan()[0].Goal.X = 2;
            Assert.Equal((Status.BufferTooSmall, 3),
                (grid.View.FindPaths(requests, paths, cells, out int needed), needed));
            Assert.Equal(2, paths[0].Cost);
        }

        /// <summary>Follows calls through Igra's own code.</summary>
        private static IEnumerable<string> Refusals(IEnumerable<MethodBase> entries)
        {
            var (seen, left) = (new HashSet<MethodBase>(entries), new Stack<MethodBase>(entries));
            while (left.TryPop(out MethodBase? method))
            {
                string name = $"{method.DeclaringType.Name}.{method.Name}";
                if ((method.Attributes & MethodAttributes.PinvokeImpl) != 0
                    && !method.GetParameters().All(it => Crosses(it.ParameterType)))
                    yield return $"{name} takes a struct by value";
                foreach ((OpCode code, MemberInfo? member) in Instructions(method))
                {
                    bool isManaged = "box throw newarr ldftn ldstr stsfld callvirt".Split(' ').Contains(code.Name)
                        || member is FieldInfo { IsStatic: true, IsInitOnly: false }
                        || member is MethodBase { IsStatic: false, DeclaringType: { IsValueType: false } };
                    if (isManaged) yield return $"{name} has {code} {member}";
                    if (member is MethodBase callee && callee.DeclaringType.Namespace.StartsWith("Igra")
                        && seen.Add(callee)) left.Push(callee);
                }
            }
        }

        private static bool Crosses(Type type) => type.IsPointer || (type.IsPrimitive ? type != typeof(bool)
            : type.IsValueType && type.GetFields(Serialization.Declared) is { Length: 1 } fields
                && fields[0].FieldType == typeof(ulong));

        private static IEnumerable<(OpCode Code, MemberInfo? Member)> Instructions(MethodBase method)
        {
            byte[] il = method.GetMethodBody()?.GetILAsByteArray() ?? new byte[0];
            for (int at = 0; at < il.Length;)
            {
                OpCode code = Codes[il[at] == 0xFE ? (short)(0xFE00 | il[at + 1]) : il[at]];
                at += code.Size;
                yield return (code, code.OperandType is not (OperandType.InlineMethod or OperandType.InlineField) ? null
                    : method.Module.ResolveMember(BitConverter.ToInt32(il, at),
                        method.DeclaringType.GetGenericArguments(),
                        method.IsGenericMethod ? method.GetGenericArguments() : null));
                at += code.OperandType switch
                {
                    OperandType.InlineNone => 0,
                    OperandType.ShortInlineBrTarget or OperandType.ShortInlineI or OperandType.ShortInlineVar => 1,
                    OperandType.InlineVar => 2,
                    OperandType.InlineI8 or OperandType.InlineR => 8,
                    OperandType.InlineSwitch => 4 + 4 * BitConverter.ToInt32(il, at),
                    _ => 4,
                };
            }
        }
    }
}
