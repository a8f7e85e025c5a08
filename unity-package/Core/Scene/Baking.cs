#nullable enable
using System;
using UnityEngine;

namespace Igra.Components
{
    /// <summary>What the editor tells the components while it bakes them.</summary>
    internal static class Baking
    {
        /// <summary>Shows how far a component has come, from 0 to 1. It throws if the user cancels.</summary>
        public static Action<float>? Progress { get; set; }

        public static bool IsForPlayer { get; set; }

        /// <summary>Whether an object will be missing from the player that is being built.</summary>
        public static bool LeavesOut(Component part)
        {
            for (Transform? at = IsForPlayer ? part.transform : null; at != null; at = at.parent)
            {
                if (at.gameObject.CompareTag("EditorOnly")) return true;
            }
            return false;
        }
    }
}
