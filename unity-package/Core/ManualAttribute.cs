#nullable enable
using System;
using System.IO;
using System.Runtime.CompilerServices;
using UnityEngine;

namespace Igra.Components
{
    /// <summary>Makes a component's help button open a page of the manual that comes in the package.</summary>
    [AttributeUsage(AttributeTargets.Class)]
    public sealed class ManualAttribute : HelpURLAttribute
    {
        /// <summary>The page's file name, without its extension.</summary>
        public ManualAttribute(string page) : base(AddressOf(page))
        {
        }

#if UNITY_EDITOR
        private static string AddressOf(string page) =>
            new Uri(Path.GetFullPath(Path.Combine(Path.GetDirectoryName(ThisFile())!, "..", "Manual",
                page + ".md"))).AbsoluteUri;

        // The asset database would say where the package is too, but an attribute may be read on any thread.
        private static string ThisFile([CallerFilePath] string path = "") => path;
#else
        private static string AddressOf(string page) => page;
#endif
    }
}
