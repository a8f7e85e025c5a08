#nullable enable
#if UNITY_EDITOR
using UnityEditor;

namespace Igra.Components
{
    /// <summary>
    /// The editor never unloads a plugin, so whatever scripts leave in it stays until the editor quits.
    /// </summary>
    internal static class EditorLifetime
    {
        /// <summary>Set while scripts unload, when no frame is left for a delayed Destroy.</summary>
        public static bool IsReloading { get; private set; }

        [InitializeOnLoadMethod]
        private static void Listen()
        {
            AssemblyReloadEvents.beforeAssemblyReload += BeforeReload;
            EditorApplication.playModeStateChanged += change =>
            {
                if (change != PlayModeStateChange.EnteredEditMode) return;
                IgraBehaviour.FreeDestroyed();
                StopThreads();
            };
        }

        private static void BeforeReload()
        {
            IsReloading = true;
            IgraBehaviour.FreeForReload();
            Art.Clear();
            StopThreads();
        }

        private static void StopThreads()
        {
            // A library that was never needed stays unloaded, and so can be replaced without a restart.
            if (IgraLibrary.IsLoaded) IgraLibrary.Shutdown();
        }
    }
}
#endif
