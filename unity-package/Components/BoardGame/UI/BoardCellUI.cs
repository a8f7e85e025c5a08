#nullable enable
using UnityEngine;
using UnityEngine.EventSystems;
using UnityEngine.UI;

namespace Igra.Components
{
    /// <summary>
    /// One cell of a <see cref="BoardGameUI"/>. Its Button plays it, and gives it its highlights and its navigation.
    /// </summary>
    [AddComponentMenu("Igra/Board Cell UI"), RequireComponent(typeof(Button)), Manual("unity-gameplay")]
    public sealed class BoardCellUI : MonoBehaviour, IPointerEnterHandler, IPointerExitHandler, ISelectHandler,
        IDeselectHandler
    {
        [Tooltip("Takes a player's mark.")]
        public Image? mark;

        [Tooltip("Shown in the line that has won. May be empty.")]
        public Graphic? winning;

        private BoardGameUI? view;
        private Vector2 restingPlace;
        private int index;

        internal void Bind(BoardGameUI owner, int cell)
        {
            (view, index, restingPlace) = (owner, cell, mark != null ? mark.rectTransform.anchoredPosition : default);
            GetComponent<Button>().onClick.AddListener(Play);
        }

        internal void Show(Sprite? sprite, Color color, float scale, float rise, bool wins)
        {
            if (winning != null) winning.enabled = wins;
            if (mark == null || !(mark.enabled = sprite != null)) return;
            (mark.sprite, mark.color, mark.transform.localScale) = (sprite, color, Vector3.one * scale);
            mark.rectTransform.anchoredPosition =
                restingPlace + Vector2.up * (rise * ((RectTransform)transform).rect.height);
        }

        void IPointerEnterHandler.OnPointerEnter(PointerEventData pointer) => Point(true);

        void IPointerExitHandler.OnPointerExit(PointerEventData pointer) => Point(false);

        void ISelectHandler.OnSelect(BaseEventData input)
        {
            if (input is AxisEventData) Point(true);
        }

        void IDeselectHandler.OnDeselect(BaseEventData input) => Point(false);

        private void Point(bool isPointedAt)
        {
            if (view != null) view.Point(index, isPointedAt);
        }

        private void Play()
        {
            if (view != null && view.isActiveAndEnabled && view.board != null) view.board.PlayAt(index);
        }
    }
}
