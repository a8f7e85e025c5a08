#nullable enable
using UnityEngine;

namespace Igra.Components
{
    /// <summary>Turns a missing or outdated native library into one message, however many components need it.</summary>
    public static class LibraryCheck
    {
        private static bool hasReported;

        /// <summary>What is wrong with the library and what to do about it, or null if it works.</summary>
        public static string? Problem
        {
            get
            {
                try
                {
                    Require();
                    return null;
                }
                catch (IgraException problem)
                {
                    return problem.Message;
                }
            }
        }

        /// <summary>Whether the library works. Logs the problem the first time that it does not.</summary>
        public static bool Passes()
        {
            if (hasReported) return false;
            string? problem = Problem;
            hasReported = problem != null;
            if (problem != null) Debug.LogError(problem);
            return problem == null;
        }

        internal static void Require() => _ = IgraLibrary.LiveObjects;

        [RuntimeInitializeOnLoadMethod(RuntimeInitializeLoadType.SubsystemRegistration)]
        private static void ReportAgain() => hasReported = false;
    }
}
