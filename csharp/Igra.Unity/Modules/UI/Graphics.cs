#nullable enable
using System;
using System.Collections.Generic;
using Headless;
using UnityEngine.EventSystems;

namespace UnityEngine.UI
{
    public abstract class Graphic : UIBehaviour
    {
        [field: Saved("m_Color")] public virtual Color color { get; set; } = Color.white;
        [field: Saved("m_RaycastTarget")] public virtual bool raycastTarget { get; set; } = true;

        public RectTransform rectTransform => (RectTransform)transform;
        public Canvas? canvas => GetComponentInParent<Canvas>();

        /// <summary>In pixels from the top left.</summary>
        internal Rect Pixels
        {
            get
            {
                Vector2 corner = transform.TransformPoint(rectTransform.rect.position);
                Vector2 size = transform.localToWorldMatrix.MultiplyVector(rectTransform.rect.size);
                return new Rect(corner.x, Screen.height - corner.y - size.y, size.x, size.y);
            }
        }

        /// <summary>From a Selectable's state.</summary>
        internal Color Tint { get; set; } = Color.white;

        internal virtual void Paint(Bitmap screen) { }
    }

    public abstract class MaskableGraphic : Graphic { }

    public class Image : MaskableGraphic
    {
        public enum Type { Simple, Sliced }

        [field: Saved("m_Sprite")] public Sprite? sprite { get; set; }
        [field: Saved("m_Type")] public Type type { get; set; }
        [field: Saved("m_PreserveAspect")] public bool preserveAspect { get; set; }

        internal override void Paint(Bitmap screen) =>
            screen.Fill(Pixels, color * Tint, sprite?.texture, new Rect(0, 0, 1, 1));
    }

    [Serializable]
    internal sealed class FontData
    {
        [Saved("m_Font")] public Object? Font;
        [Saved("m_FontSize")] public int Size;
        [Saved("m_FontStyle")] public FontStyle Style;
        [Saved("m_Alignment")] public TextAnchor Alignment;
        [Saved("m_RichText")] public bool IsRich;
        [Saved("m_HorizontalOverflow")] public bool Overflows;
        [Saved("m_VerticalOverflow")] public bool RunsOn;
        [Saved("m_LineSpacing")] public float Spacing;
    }

    public class Text : MaskableGraphic
    {
        private readonly GUIStyle style = new() { normal = { textColor = Color.white } };
        [Saved("m_FontData")] private FontData font = new();

        [field: Saved("m_Text")] public virtual string text { get; set; } = "";

        public bool supportRichText
        {
            get => font.IsRich;
            set => font.IsRich = value;
        }

        /// <summary>As it reads on the screen.</summary>
        internal string Shown => Lettering.Plain(text, Style);
        internal float Height =>
            Lettering.Lines(text, Style, rectTransform.rect.width).Count * Lettering.Glyph(Style).y;

        private GUIStyle Style
        {
            get
            {
                (style.fontSize, style.alignment, style.richText, style.wordWrap) =
                    (font.Size, font.Alignment, font.IsRich, !font.Overflows);
                return style;
            }
        }

        internal override void Paint(Bitmap screen)
        {
            if (font.Font == null) throw new InvalidOperationException($"{this} has no font.");
            Lettering.Draw(screen, Pixels, text, Style, color, transform.lossyScale.y);
        }
    }

    public class GraphicRaycaster : BaseRaycaster
    {
        public override Camera? eventCamera => null;
        public override int sortOrderPriority => GetComponent<Canvas>().sortingOrder;

        public override void Raycast(PointerEventData eventData, List<RaycastResult> resultAppendList)
        {
            int depth = 0;
            void Visit(Transform part)
            {
                depth++;
                if (part.TryGetComponent(out Graphic graphic) && graphic.isActiveAndEnabled && graphic.raycastTarget
                    && graphic.canvas!.gameObject == gameObject
                    && RectTransformUtility.RectangleContainsScreenPoint(graphic.rectTransform,
                    eventData.position, null))
                    resultAppendList.Add(
                        new RaycastResult { gameObject = part.gameObject, module = this, depth = depth });
                foreach (Transform child in part.Children) Visit(child);
            }
            Visit(transform);
        }
    }
}
