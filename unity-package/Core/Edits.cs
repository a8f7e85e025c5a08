#nullable enable
using System;
using UnityEngine;
using Object = UnityEngine.Object;

namespace Igra.Components
{
    /// <summary>Tells the editor of a script's changes outside Play, so that they can be saved and undone.</summary>
    public static class Edits
    {
        /// <summary>Makes a change to an object.</summary>
        public static void Make(Object changing, string step, Action change)
        {
#if UNITY_EDITOR
            if (!Application.IsPlaying(changing))
            {
                UnityEditor.Undo.RecordObject(changing, step);
                change();
                UnityEditor.PrefabUtility.RecordPrefabInstancePropertyModifications(changing);
                return;
            }
#endif
            change();
        }

        /// <summary>Call after making an object.</summary>
        public static void RecordNew(Object made, string step)
        {
#if UNITY_EDITOR
            if (!Application.IsPlaying(made)) UnityEditor.Undo.RegisterCreatedObjectUndo(made, step);
#endif
        }
    }
}
