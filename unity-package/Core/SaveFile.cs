#nullable enable
using System.IO;

namespace Igra.Components
{
    /// <summary>Writes files so that a crash or a full disk leaves the earlier one whole.</summary>
    public static class SaveFile
    {
        /// <summary>Writes beside the path, and then swaps the file in. On the Web, has the browser store it.</summary>
        public static void Write(string path, byte[] bytes)
        {
            string draft = path + ".tmp";
            File.WriteAllBytes(draft, bytes);
            if (File.Exists(path)) File.Replace(draft, path, null);
            else File.Move(draft, path);
#if UNITY_WEBGL && !UNITY_EDITOR
            IgraSyncFiles();
#endif
        }

#if UNITY_WEBGL && !UNITY_EDITOR
        // In SaveFile.jslib.
        [System.Runtime.InteropServices.DllImport("__Internal")]
        private static extern void IgraSyncFiles();
#endif
    }
}
