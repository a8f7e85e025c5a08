#nullable enable
using System;
using UnityEngine.EventSystems;

namespace UnityEngine.UI
{
    internal interface ILayout
    {
        void Arrange();
    }

    /// <summary>Only Scale With Screen Size, set to expand.</summary>
    public class CanvasScaler : UIBehaviour
    {
        [Saved("m_UiScaleMode")] private int mode;
        [Saved("m_ScreenMatchMode")] private int match;

        [field: Saved("m_ReferenceResolution")] public Vector2 referenceResolution { get; set; }

        internal float Scale => (mode, match) != (1, 1) ? throw new NotSupportedException()
            : Mathf.Min(Screen.width / referenceResolution.x, Screen.height / referenceResolution.y);
    }

    /// <summary>Only Fit In Parent.</summary>
    public class AspectRatioFitter : UIBehaviour, ILayout
    {
        [Saved("m_AspectMode")] private int mode;

        [field: Saved("m_AspectRatio")] public float aspectRatio { get; set; } = 1;

        void ILayout.Arrange()
        {
            if (mode != 3) throw new NotSupportedException();
            var (own, room) = ((RectTransform)transform, ((RectTransform)transform.parent!).rect.size);
            (own.anchorMin, own.anchorMax, own.anchoredPosition) = (Vector2.zero, Vector2.one, Vector2.zero);
            own.sizeDelta = new Vector2(aspectRatio, 1) * Mathf.Min(room.x / aspectRatio, room.y) - room;
        }
    }

    [Serializable]
    internal sealed class Padding
    {
        [Saved("m_Left")] public int Left;
        [Saved("m_Right")] public int Right;
        [Saved("m_Top")] public int Top;
        [Saved("m_Bottom")] public int Bottom;
    }

    /// <summary>
    /// Only a column of texts whose size it controls, under a fitter that gives it its preferred height.
    /// </summary>
    public class VerticalLayoutGroup : UIBehaviour, ILayout
    {
        [Saved("m_Padding")] private Padding padding = new();
        [Saved("m_Spacing")] private float spacing;
        [Saved("m_ChildControlWidth")] private bool setsWidth;
        [Saved("m_ChildControlHeight")] private bool setsHeight;
        [Saved("m_ChildForceExpandWidth")] private bool fillsWidth;
        [Saved("m_ChildForceExpandHeight")] private bool fillsHeight;

        // Measuring text makes garbage here, so it waits until it is asked for or photographed.
        void ILayout.Arrange()
        {
            if (Headless.Engine.Photo != null) Stack();
        }

        internal void Stack()
        {
            if (!setsWidth || !setsHeight || !fillsWidth || fillsHeight
                || GetComponent<ContentSizeFitter>().Fits != (0, 2))
                throw new NotSupportedException();
            var (own, top) = ((RectTransform)transform, (float)padding.Top);
            foreach (Text line in GetComponentsInChildren<Text>(false))
            {
                RectTransform row = line.rectTransform;
                row.anchorMin = row.anchorMax = row.pivot = Vector2.up;
                row.sizeDelta = new Vector2(own.rect.width - padding.Left - padding.Right, 0);
                (row.sizeDelta, row.anchoredPosition) =
                    (new Vector2(row.sizeDelta.x, line.Height), new Vector2(padding.Left, -top));
                top += line.Height + spacing;
            }
            own.sizeDelta = new Vector2(own.sizeDelta.x, top - spacing + padding.Bottom);
        }
    }

    public class ContentSizeFitter : UIBehaviour
    {
        [Saved("m_HorizontalFit")] private int across;
        [Saved("m_VerticalFit")] private int down;

        internal (int, int) Fits => (across, down);
    }

    public class LayoutRebuilder
    {
        public static void ForceRebuildLayoutImmediate(RectTransform layoutRoot) =>
            layoutRoot.GetComponent<VerticalLayoutGroup>()?.Stack();
    }
}
