#nullable enable
using System;
using System.IO;
using Igra.Components;

namespace Igra.Tests
{
    /// <summary>Runs against the assemblies as they are compiled for the Web, with browser.c loaded.</summary>
    internal static class WebTests
    {
        private static int Main()
        {
            Directory.CreateDirectory("memory");
            foreach (Guid save in new[] { Guid.NewGuid(), Guid.NewGuid() })
            {
                SaveFile.Write("memory/game", save.ToByteArray());
                if (File.Exists("stored/game") && new Guid(File.ReadAllBytes("stored/game")) == save) continue;
                Console.Error.WriteLine("FAILED: a save on the Web would not outlast the page");
                return 1;
            }
            return 0;
        }
    }
}
