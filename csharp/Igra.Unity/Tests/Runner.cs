#nullable enable
using System;
using System.Collections;
using System.Linq;
using System.Reflection;
using Headless;
using Igra.Components;
using UnityEngine;

namespace Igra.Tests
{
    /// <summary>
    /// Runs these tests and the package's own, each in an empty scene in Play mode. A test also fails if it leaves
    /// a warning, an error, or a native object behind. The argument picks tests by names between commas.
    /// </summary>
    internal static class Runner
    {
        private static int Main(string[] arguments)
        {
            if (arguments[0] == "--bad-library") return SaysOnce(arguments[1]) ? 0 : 1;
            MethodInfo[] tests = Project.Assemblies.Append(typeof(Runner).Assembly).Distinct()
                .SelectMany(assembly => assembly.GetTypes()).SelectMany(type => type.GetMethods())
                .Where(method => method.CustomAttributes.Any(found =>
                    found.AttributeType.Name.EndsWith("TestAttribute")))
                .Where(method => arguments[0].Split(',')
                    .Any(part => Name(method).Contains(part, StringComparison.OrdinalIgnoreCase))).ToArray();
            int failures = tests.Count(test => !Passes(test));
            Console.WriteLine($"{tests.Length - failures} of {tests.Length} Unity tests passed");
            return failures == 0 && tests.Length > 0 ? 0 : 1;
        }

        /// <summary>
        /// With a library that does not work, each scene logs this one message, and opening it switches nothing off.
        /// </summary>
        private static bool SaysOnce(string message) => Project.Paths.Where(path => path.EndsWith(".unity")).All(path =>
        {
            Engine.Restart();
            Debug.Complaints.Clear();
            Engine.Open(System.IO.Path.GetFileNameWithoutExtension(path));
            MonoBehaviour[] saved = Project.Read(path, isAsset: true).Values.OfType<MonoBehaviour>().ToArray();
            Engine.Frames(3);
            bool isUnharmed = Debug.Complaints.Count <= 1
                && Engine.All<MonoBehaviour>().Count(script => script.enabled) == saved.Count(script => script.enabled);
            Debug.Complaints.Clear();
            Engine.Play(System.IO.Path.GetFileNameWithoutExtension(path));
            Engine.Run(1);
            Engine.Stop();
            if (isUnharmed && Debug.Complaints.Count == 1 && Debug.Complaints[0].Contains(message)) return true;
            Console.Error.WriteLine(
                $"FAILED {path} with a bad library: {string.Join("\n", Debug.Complaints.Distinct())}");
            return false;
        });

        private static string Name(MethodInfo test) => $"{test.DeclaringType.Name}.{test.Name}";

        private static bool Passes(MethodInfo test)
        {
            Debug.Complaints.Clear();
            Engine.Guard(() =>
            {
                Engine.Restart();
                Plugs.Unplug();
                (int before, int containers) = (IgraLibrary.LiveObjects, JobSystem.Outstanding);
                UnityEngine.AI.NavMesh.Baked = null;
                Engine.Play();
                object? fixture = test.IsStatic ? null : Activator.CreateInstance(test.DeclaringType);
                object? steps = test.Invoke(fixture, BindingFlags.DoNotWrapExceptions, null, null, null);
                while (steps is IEnumerator coroutine && coroutine.MoveNext()) Engine.Frame();
                Engine.Stop();
                Assert.True(IgraLibrary.LiveObjects <= before && IgraBehaviour.Live.Count == 0,
                    "native objects leaked");
                Assert.True(JobSystem.Outstanding == containers, "a NativeArray leaked, or a job was never completed");
            });
            foreach (string complaint in Debug.Complaints.Distinct().Take(3))
                Console.Error.WriteLine($"FAILED {Name(test)}: {complaint}");
            return Debug.Complaints.Count == 0;
        }
    }
}
