using System;
using System.Collections.Generic;
using System.Linq;
#if UNITY_5_3_OR_NEWER
using UnityEngine;
#else
using System.Numerics;
#endif

namespace Igra.Tests
{
    internal static class Assert
    {
        public static void True(bool condition, string message = "expected true")
        {
            if (!condition) throw new InvalidOperationException(message);
        }

        public static void Equal<T>(T expected, T actual) =>
            True(EqualityComparer<T>.Default.Equals(expected, actual), $"expected {expected}, got {actual}");

        public static void Sequence<T>(IEnumerable<T> expected, IEnumerable<T> actual) => True(
            expected.SequenceEqual(actual), $"expected [{string.Join(", ", expected)}], got [{string.Join(", ", actual)}]");

        public static void Near(float expected, float actual, float tolerance = 1e-4f) =>
            True(Math.Abs(expected - actual) <= tolerance, $"expected {expected}, got {actual}");

        public static void Near(Vector3 expected, Vector3 actual, float tolerance = 1e-4f) =>
            True(Vector3.Distance(expected, actual) <= tolerance, $"expected {expected}, got {actual}");

        /// <summary>The action throws a <typeparamref name="T"/> whose message contains the text.</summary>
        public static T Throws<T>(string text, Action action) where T : Exception
        {
            try
            {
                action();
            }
            catch (T exception)
            {
                True(exception.Message.Contains(text), $"expected \"{text}\" in \"{exception.Message}\"");
                return exception;
            }
            throw new InvalidOperationException($"expected {typeof(T).Name}");
        }

        /// <summary>After one call to warm up, 1,000 more allocate nothing on the managed heap.</summary>
        public static void NoGarbage(Action call)
        {
            call();
            long before = GC.GetAllocatedBytesForCurrentThread();
            for (int i = 0; i < 1000; i++) call();
            long garbage = GC.GetAllocatedBytesForCurrentThread() - before;
            True(garbage == 0, $"{garbage} bytes of garbage in 1,000 calls");
        }
    }
}
