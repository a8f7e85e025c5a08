#nullable enable
namespace UnityEngine
{
    // Unity writes a ScriptableObject as a MonoBehaviour with no object.
    public partial class ScriptableObject
    {
        [field: Saved("m_GameObject")] internal GameObject? Holder { get; set; }
        [field: Saved("m_Enabled")] internal bool IsEnabled { get; set; } = true;
    }

    public sealed partial class Sprite
    {
        /// <summary>The stand-in packs no atlases.</summary>
        public Rect textureRect => rect;
    }
}
