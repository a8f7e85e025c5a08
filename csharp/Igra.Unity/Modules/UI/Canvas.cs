#nullable enable
using Headless;

namespace UnityEngine
{
    public enum RenderMode { ScreenSpaceOverlay }

    public sealed class CanvasRenderer : Component
    {
        [field: Saved("m_CullTransparentMesh")] public bool cullTransparentMesh { get; set; }
    }

    public sealed class Canvas : Behaviour, IEnginePart
    {
        [field: Saved("m_RenderMode")] public RenderMode renderMode { get; set; }
        [field: Saved("m_SortingOrder")] public int sortingOrder { get; set; }
        [field: Saved("m_OverrideSorting")] public bool overrideSorting { get; set; }
        [field: Saved("m_TargetDisplay")] public int targetDisplay { get; set; }
        [field: Saved("m_ReceivesEvents")] internal bool ReceivesEvents { get; set; } = true;

        public Camera? worldCamera => null;
        public Canvas rootCanvas => transform.parent?.GetComponentInParent<Canvas>()?.rootCanvas ?? this;

        void IEnginePart.AfterUpdate()
        {
            if (rootCanvas != this) return;
            float scale = TryGetComponent(out UI.CanvasScaler scaler) ? scaler.Scale : 1;
            var (whole, screen) = ((RectTransform)transform, new Vector2(Screen.width, Screen.height));
            (whole.anchorMin, whole.anchorMax, whole.pivot) = (Vector2.zero, Vector2.zero, Vector2.one / 2);
            (whole.sizeDelta, whole.anchoredPosition, whole.localScale) =
                (screen / scale, screen / 2, Vector3.one * scale);
        }

        void IEnginePart.BeforeDrawing()
        {
            if (rootCanvas == this) Arrange(transform);
        }

        private static void Arrange(Transform part)
        {
            foreach (GameObject.Slot slot in part.gameObject.Slots)
            {
                if (slot.Component is UI.ILayout layout and Behaviour { isActiveAndEnabled: true }) layout.Arrange();
                if (slot.Component is UI.Graphic { isActiveAndEnabled: true } graphic)
                    Engine.Photo?.AddOverlay(graphic.canvas!.sortingOrder, graphic.Paint);
            }
            foreach (Transform child in part.Children) Arrange(child);
        }
    }

    public sealed class RectTransformUtility
    {
        public static bool RectangleContainsScreenPoint(RectTransform rect, Vector2 screenPoint, Camera? cam) =>
            rect.rect.Contains(rect.InverseTransformPoint(screenPoint));

        public static bool ScreenPointToWorldPointInRectangle(RectTransform rect, Vector2 screenPoint, Camera? cam,
            out Vector3 worldPoint)
        {
            worldPoint = screenPoint;
            return true;
        }
    }
}
