#nullable enable
namespace UnityEngine
{
    public sealed class RectTransform : Transform
    {
        [field: Saved("m_AnchorMin")] public Vector2 anchorMin { get; set; } = Vector2.one / 2;
        [field: Saved("m_AnchorMax")] public Vector2 anchorMax { get; set; } = Vector2.one / 2;
        [field: Saved("m_AnchoredPosition")] public Vector2 anchoredPosition { get; set; }
        [field: Saved("m_SizeDelta")] public Vector2 sizeDelta { get; set; } = Vector2.one * 100;
        [field: Saved("m_Pivot")] public Vector2 pivot { get; set; } = Vector2.one / 2;

        public Rect rect
        {
            get
            {
                Vector2 size = Room.size * (anchorMax - anchorMin) + sizeDelta;
                return new Rect(-size * pivot, size);
            }
        }

        private protected override Vector3 Place
        {
            get => Anchor + anchoredPosition;
            set => anchoredPosition = (Vector2)value - Anchor;
        }

        private Rect Room => Father is RectTransform around ? around.rect : default;
        private Vector2 Anchor => Room.position + Room.size * (anchorMin + (anchorMax - anchorMin) * pivot);
    }
}
