#nullable enable
namespace UnityEngine
{
    public sealed class GUILayoutOption { }

    /// <summary>Lays controls out in one column.</summary>
    public partial class GUILayout
    {
        internal static Rect NextRow() => new(4, 4 + 24 * GUIUtility.Rows++, Screen.width - 8, 20);

        public static bool Button(string text, params GUILayoutOption[] options) => GUI.Button(NextRow(), text);
    }

    public partial class GUIUtility
    {
        internal static int Rows { get; set; }
    }
}
