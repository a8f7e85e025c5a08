#nullable enable
using UnityEngine;

namespace Igra.Components
{
    /// <summary>A line or two of text along the top of the screen, with which the samples explain themselves.</summary>
    [AddComponentMenu("Igra/Caption"), Manual("unity")]
    public sealed class Caption : MonoBehaviour
    {
        [TextArea, Tooltip("Shown as it is, without markup.")]
        public string text = "";

        [System.NonSerialized] private GUIStyle? style;

        private void OnEnable() => useGUILayout = false;

        private void OnGUI()
        {
            style ??= new GUIStyle(GUI.skin.box)
            {
                alignment = TextAnchor.MiddleCenter,
                wordWrap = true,
                richText = false
            };
            style.fontSize = Screen.height / 36;
            GUI.Box(new Rect(0, 0, Screen.width, Screen.height / 12f), text, style);
        }
    }
}
