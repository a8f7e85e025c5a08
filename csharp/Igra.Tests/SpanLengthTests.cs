#if NET
using System;
using System.Collections.Generic;
using System.Linq;
using System.Linq.Expressions;
using System.Numerics;
using System.Reflection;
using System.Runtime.InteropServices;

namespace Igra.Tests
{
    /// <summary>
    /// Gives every public method spans of unequal lengths. Each ends at a guard page, so a missing check crashes.
    /// </summary>
    internal static unsafe class SpanLengthTests
    {
        private const int Room = 1 << 16, MostSpans = 12;
        private static readonly int[] Lengths = { 0, 1, 6 };

        [Test(NeedsLinux = true)]
        public static void SpansOfTheWrongLengthAreExceptionsOrHarmless()
        {
            IntPtr[] guards = Enumerable.Range(0, MostSpans).Select(_ => GuardPage()).ToArray();
            MethodBase[] methods = typeof(KdTree).Assembly.ExportedTypes
                .Where(type => !type.IsGenericType).SelectMany(type => type.GetMembers().OfType<MethodBase>())
                .Where(method => !method.ContainsGenericParameters && Spans(method) > 0).ToArray();
            int accepted = 0;
            foreach (MethodBase method in methods)
            {
                var objects = new List<NativeObject>();
                Action<int[]> call = Compile(method, guards, objects);
                for (int odd = 0; odd < Spans(method); odd++)
                {
                    foreach ((int usual, int other) in Lengths.SelectMany(a => Lengths.Select(b => (a, b))))
                    {
                        int[] lengths = Enumerable.Repeat(usual, MostSpans).ToArray();
                        lengths[odd] = other;
                        if (Accepts(call, lengths)) accepted++;
                    }
                }
                objects.ForEach(made => made.Dispose());
            }
            Assert.True(methods.Length > 100 && accepted > 5 * methods.Length);
        }

        private static bool Accepts(Action<int[]> call, int[] lengths)
        {
            try
            {
                call(lengths);
                return true;
            }
            catch (Exception refusal) when (refusal is ArgumentException ||
                refusal is IgraException failure && failure.Status != Status.InternalError)
            {
                return false;
            }
        }

        private static bool IsSpan(Type type) => type.Name.EndsWith("Span`1", StringComparison.Ordinal);

        private static int Spans(MethodBase method) => method.GetParameters().Count(one => IsSpan(one.ParameterType));

        // Reflection cannot box a span, but an expression can pass one.
        private static Action<int[]> Compile(MethodBase method, IntPtr[] guards, List<NativeObject> objects)
        {
            ParameterExpression lengths = Expression.Parameter(typeof(int[]));
            int spans = 0;
            Expression Argument(Type type)
            {
                if (!IsSpan(type)) return Expression.Constant(Sample(type, objects), type);
                Expression span = Expression.Call(typeof(SpanLengthTests), nameof(Before), type.GenericTypeArguments,
                    Expression.Constant(guards[spans]), Expression.ArrayIndex(lengths, Expression.Constant(spans++)));
                return span.Type == type ? span : Expression.Convert(span, type);
            }
            Expression[] arguments = method.GetParameters().Select(one => one.ParameterType)
                .Select(type => Argument(type.IsByRef ? type.GetElementType()! : type)).ToArray();
            Expression call = method is ConstructorInfo constructor
                ? Expression.New(constructor, arguments)
                : Expression.Call(method.IsStatic ? null : Argument(method.ReflectedType!), (MethodInfo)method, arguments);
            return Expression.Lambda<Action<int[]>>(call, lengths).Compile();
        }

        private static Span<T> Before<T>(IntPtr guard, int length) where T : unmanaged
        {
            var span = new Span<T>((T*)guard - length, length);
            span.Clear();
            return span;
        }

        private static object? Sample(Type type, List<NativeObject> objects)
        {
            if (type.IsSubclassOf(typeof(NativeObject)))
            {
                objects.Add(NativeSample(type, objects));
                return objects[^1];
            }
            if (type == typeof(int)) return 2;
            if (type == typeof(float)) return 1f;
            if (type == typeof(string)) return "...\n...\n...";
            if (type == typeof(Vector3)) return Vector3.One;
            if (type == typeof(Action<int>)) return (Action<int>)(_ => { });
            if (Nullable.GetUnderlyingType(type) != null || type.IsArray) return null;
            return type == typeof(SeededRandom) ? new SeededRandom(1) : Activator.CreateInstance(type);
        }

        private static NativeObject NativeSample(Type type, List<NativeObject> objects)
        {
            Vector3[] corners = { Vector3.Zero, Vector3.UnitZ, Vector3.UnitX };
            int[] triangle = { 0, 1, 2 };
            switch (type.Name)
            {
                case nameof(PathGrid): return new PathGrid(2, 3, new byte[] { 1, 1, 1, 1, 1, 1 });
                case nameof(NavigationMesh): return new NavigationMesh(corners, triangle);
                case nameof(CollisionMesh): return new CollisionMesh(corners, triangle);
                case nameof(PathGraph): return new PathGraph(6, Array.Empty<GraphEdge>());
                case nameof(ItemCatalog): return new ItemCatalog(Array.Empty<ItemKind>());
                case nameof(Maze): return new Maze(1, 24, 24);
                case nameof(Match3Board): return new Match3Board(1, 6, 6);
                case nameof(Game): return Game.TicTacToe();
                default:
                    ConstructorInfo simplest = type.GetConstructors().OrderBy(one => one.GetParameters().Length).First();
                    object?[] arguments = simplest.GetParameters()
                        .Select(one => one.IsOptional ? one.DefaultValue : Sample(one.ParameterType, objects)).ToArray();
                    return (NativeObject)simplest.Invoke(arguments);
            }
        }

        private static IntPtr GuardPage()
        {
            const int none = 0, readWrite = 3, privateAnonymous = 0x22;
            IntPtr pages = mmap(IntPtr.Zero, 2 * Room, none, privateAnonymous, -1, 0);
            Assert.Equal(0, mprotect(pages, Room, readWrite));
            return pages + Room;
        }

        [DllImport("libc")]
        private static extern IntPtr mmap(IntPtr address, nint length, int protection, int flags, int file, nint offset);

        [DllImport("libc")]
        private static extern int mprotect(IntPtr address, nint length, int protection);
    }
}
#endif
