#nullable enable
using System;

namespace NUnit.Framework
{
    [AttributeUsage(AttributeTargets.Method)]
    public class TestAttribute : Attribute { }

    public class Assert
    {
        public static void IsTrue(bool condition, string message)
        {
            if (!condition) throw new InvalidOperationException(message);
        }

        public static void AreEqual(double expected, double actual, double delta) =>
            IsTrue(Math.Abs(expected - actual) <= delta, $"expected {expected}, got {actual}");
    }
}

namespace UnityEngine.TestTools
{
    [AttributeUsage(AttributeTargets.Method)]
    public class UnityTestAttribute : Attribute { }
}
