using System;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;

namespace Igra.Tests
{
    /// <summary>Marks a public static method as a test.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    public sealed class TestAttribute : Attribute
    {
        /// <summary>Elsewhere, the test is reported as skipped.</summary>
        public bool NeedsLinux { get; set; }
    }

    /// <summary>
    /// Runs the tests whose names contain the first argument. It needs no package, so it works offline.
    /// With <c>--api PATH</c>, it lists an assembly's API instead.
    /// </summary>
    internal static class Runner
    {
        private static int Main(string[] arguments)
        {
            if (arguments.FirstOrDefault() == "--api")
            {
                Console.WriteLine(string.Join("\n", ApiListing.Lines(Assembly.LoadFile(arguments[1]))));
                return 0;
            }
            string filter = arguments.FirstOrDefault() ?? "";
            MethodInfo[] tests = typeof(Runner).Assembly.GetTypes()
                .SelectMany(type => type.GetMethods())
                .Where(method => method.IsDefined(typeof(TestAttribute)))
                .Where(method => Name(method).Contains(filter, StringComparison.OrdinalIgnoreCase))
                .ToArray();
            MethodInfo[] skipped = tests.Where(test => test.GetCustomAttribute<TestAttribute>()!.NeedsLinux &&
                !RuntimeInformation.IsOSPlatform(OSPlatform.Linux)).ToArray();
            foreach (MethodInfo test in skipped) Console.WriteLine($"Skipped {Name(test)}: it needs Linux");
            tests = tests.Except(skipped).ToArray();
            int failures = tests.Count(test => !Passes(test));
            Console.WriteLine($"{tests.Length - failures} of {tests.Length} C# tests passed");
            return failures == 0 && tests.Length + skipped.Length > 0 ? 0 : 1;
        }

        private static string Name(MethodInfo test) => $"{test.DeclaringType!.Name}.{test.Name}";

        private static bool Passes(MethodInfo test)
        {
            try
            {
                test.Invoke(null, null);
                return true;
            }
            catch (TargetInvocationException failure)
            {
                Console.Error.WriteLine($"FAILED {Name(test)}: {failure.InnerException}");
                return false;
            }
        }
    }
}
