#nullable enable
using UnityEngine;
using UnityEngine.EventSystems;
using UnityEngine.UI;

namespace Igra.Components
{
    /// <summary>
    /// One slot of an <see cref="InventoryUI"/>. Its Button gives it its highlights and its navigation.
    /// </summary>
    [AddComponentMenu("Igra/Inventory Slot UI"), RequireComponent(typeof(Button)), Manual("unity-gameplay")]
    public sealed class InventorySlotUI : MonoBehaviour, IPointerClickHandler, IPointerEnterHandler,
        IPointerExitHandler, IBeginDragHandler, IDragHandler, IEndDragHandler, ISelectHandler, IDeselectHandler,
        ISubmitHandler, ICancelHandler
    {
        [Tooltip("Shows what is in the slot.")]
        public ItemStackUI? stack;

        private InventoryUI? view;

        /// <summary>Its slot in the inventory.</summary>
        public int Index { get; private set; }

        private bool IsLive => view != null && view.isActiveAndEnabled && view.holder != null
            && GetComponent<Button>().IsInteractable();

        internal void Bind(InventoryUI owner, int index) => (view, Index) = (owner, index);

        void IPointerClickHandler.OnPointerClick(PointerEventData pointer)
        {
            // A drag that comes back to its own slot is a click too.
            if (!IsLive || pointer.dragging) return;
            if (pointer.button == PointerEventData.InputButton.Right) view!.Use(this);
            else view!.Choose(this);
        }

        void IBeginDragHandler.OnBeginDrag(PointerEventData pointer)
        {
            if (!IsLive) return;
            view!.Lift(this);
            if (pointer.button == PointerEventData.InputButton.Right) view.Halve();
        }

        void IDragHandler.OnDrag(PointerEventData pointer)
        {
            if (IsLive) view!.Drag(pointer);
        }

        void IEndDragHandler.OnEndDrag(PointerEventData pointer)
        {
            if (IsLive) view!.EndDrag(pointer);
        }

        void ISubmitHandler.OnSubmit(BaseEventData input)
        {
            if (IsLive) view!.Choose(this);
        }

        void ICancelHandler.OnCancel(BaseEventData input) => InventoryUI.PutBack();

        void IPointerEnterHandler.OnPointerEnter(PointerEventData pointer) => Describe(true);

        void IPointerExitHandler.OnPointerExit(PointerEventData pointer) => Describe(false);

        // Only where a stick or a key has moved the selection. A pointer has its own way.
        void ISelectHandler.OnSelect(BaseEventData input)
        {
            if (input is AxisEventData) Describe(true);
        }

        void IDeselectHandler.OnDeselect(BaseEventData input) => Describe(false);

        private void Describe(bool isPointedAt)
        {
            if (view != null) view.Describe(this, isPointedAt);
        }
    }
}
