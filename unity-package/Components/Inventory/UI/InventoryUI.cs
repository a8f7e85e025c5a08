#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Events;
using UnityEngine.EventSystems;
using UnityEngine.UI;

namespace Igra.Components
{
    /// <summary>
    /// Shows an Inventory Holder on a Canvas, with a copy of a prefab for each slot. Drag a stack to a slot of any
    /// view, or choose the one and then the other. Choose a stack twice, or right-click it, to use an item.
    /// </summary>
    [AddComponentMenu("Igra/Inventory UI"), Manual("unity-gameplay")]
    public sealed class InventoryUI : IgraBehaviour
    {
        // A stack is carried from one view to another, and the one that it came from draws it.
        private static readonly CarriedStack Carried = new CarriedStack();
        private static InventoryUI? carrier;

        [Tooltip("Empty uses the one on or above this object.")]
        public InventoryHolder? holder;

        [Tooltip("Copied for each slot.")]
        public InventorySlotUI slotPrefab = null!;

        [Tooltip("Takes the slots.")]
        public RectTransform slots = null!;

        [Tooltip("Shows the stack that is being carried. This, and all below, may be empty.")]
        public ItemStackUI? carriedStack;

        [Tooltip("Describes the item that is pointed at.")]
        public ItemTooltipUI? tooltip;

        [Tooltip("Its right anchor follows the load. Its parent is hidden if there is no limit.")]
        public RectTransform? loadBar;

        [Tooltip("Sorts the items.")]
        public Button? sortButton;

        [Tooltip("Halves the stack that is being carried. A drag with the right button does too.")]
        public Button? halveButton;

        [Tooltip("Select the first slot whenever nothing is selected, so that a gamepad has somewhere to start.")]
        public bool takeFocus = true;

        [Tooltip("A slot and a count have been dragged off the UI, or dropped. The items stay unless you remove them.")]
        public UnityEvent<int, int> onDraggedOut = new UnityEvent<int, int>();

        private readonly List<InventorySlotUI> made = new List<InventorySlotUI>();
        private ItemIcons? icons;
        private InventorySlotUI? described;
        private int columns;

        /// <summary>
        /// A slot and a count have been dragged off the UI, or dropped. The items stay unless you remove them.
        /// </summary>
        public event Action<int, int>? DraggedOut;

        /// <summary>The view of each slot.</summary>
        public IReadOnlyList<InventorySlotUI> Slots => made;

        private static bool IsCarrying => carrier != null && Carried.IsHeld;

        /// <summary>Halves the stack that is being carried, from whichever view.</summary>
        public void Halve() => Carried.Halve();

        /// <summary>Ends the carrying of a stack by raising DraggedOut, as a gamepad's Drop button would.</summary>
        public void DropCarried()
        {
            if (!IsCarrying) return;
            (InventoryUI from, int slot, int count) = (carrier!, Carried.Slot, Carried.Amount);
            Carried.PutBack();
            from.DraggedOut?.Invoke(slot, count);
            from.onDraggedOut.Invoke(slot, count);
        }

        internal static void PutBack() => Carried.PutBack();

        /// <summary>A click, a tap or the gamepad's Submit.</summary>
        internal void Choose(InventorySlotUI slot)
        {
            if (!IsCarrying) Lift(slot);
            else if (Carried.IsFrom(holder!, slot.Index)) Use(slot);
            else Carried.PutDown(holder!, slot.Index);
        }

        internal void Lift(InventorySlotUI slot)
        {
            Carried.Lift(holder!, slot.Index);
            carrier = this;
            CarryTo(slot);
        }

        internal void Use(InventorySlotUI slot)
        {
            Carried.PutBack();
            holder!.Use(slot.Index);
        }

        internal void Describe(InventorySlotUI slot, bool isPointedAt)
        {
            if (isPointedAt || described == slot) described = isPointedAt ? slot : null;
            if (isPointedAt) CarryTo(slot);
        }

        internal void Drag(PointerEventData pointer)
        {
            if (carriedStack != null && RectTransformUtility.ScreenPointToWorldPointInRectangle(slots, pointer.position,
                pointer.pressEventCamera, out Vector3 point)) carriedStack.transform.position = point;
        }

        internal void EndDrag(PointerEventData pointer)
        {
            RaycastResult hit = pointer.pointerCurrentRaycast;
            InventoryUI? view = hit.gameObject != null ? hit.gameObject.GetComponentInParent<InventoryUI>() : null;
            if (view != null && view.IsReady)
            {
                InventorySlotUI? slot = hit.gameObject!.GetComponentInParent<InventorySlotUI>();
                Carried.PutDown(view.holder!, slot != null ? slot.Index : CarriedStack.NoSlot);
            }
            else if (hit.gameObject == null || hit.module is PhysicsRaycaster) DropCarried();
            else Carried.PutBack();
        }

        protected override void Create()
        {
            if (holder == null) holder = GetComponentInParent<InventoryHolder>();
            if (holder == null || slotPrefab == null || slots == null)
                throw new InvalidOperationException($"\"{name}\" needs its Holder, its Slot Prefab and its Slots set.");
            (icons, columns, described) = (Own(new ItemIcons()), holder.Inventory.Width, null);
            int rows = holder.Inventory.Height;
            for (int i = 0; i < columns * rows; i++)
            {
                InventorySlotUI slot = Instantiate(slotPrefab, slots, false);
                Own(slot.gameObject);
                slot.Bind(this, i);
                Ui.PlaceInGrid(slot, i % columns, rows - 1 - i / columns, columns, rows);
                made.Add(slot);
            }
            if (sortButton != null) sortButton.onClick.AddListener(Sort);
            if (halveButton != null) halveButton.onClick.AddListener(Halve);
        }

        protected override void Release()
        {
            made.Clear();
            if (sortButton != null) sortButton.onClick.RemoveListener(Sort);
            if (halveButton != null) halveButton.onClick.RemoveListener(Halve);
        }

        private static void CarryTo(InventorySlotUI slot)
        {
            if (!IsCarrying || carrier!.carriedStack == null) return;
            // A little above the slot, so that both can be seen.
            Rect area = ((RectTransform)slot.transform).rect;
            carrier.carriedStack.transform.position = slot.transform.TransformPoint(area.center + area.size / 4);
        }

        private void Sort() => holder!.Sort();

        private void Start() => Ui.RequireEventSystem();

        private void OnDisable()
        {
            if (carrier == this) Carried.PutBack();
            described = null;
            // Unity refuses to switch an object while it is switching off the parent.
            if (!gameObject.activeInHierarchy) return;
            Ui.Show(tooltip, false);
            Ui.Show(carriedStack, false);
        }

        private void LateUpdate()
        {
            if (!IsReady || holder == null) return;
            Inventory inventory = holder.Inventory;
            if (inventory.SlotCount != made.Count || inventory.Width != columns) Rebuild();
            foreach (InventorySlotUI slot in made)
            {
                if (slot.stack != null)
                    slot.stack.Show(holder.ItemAt(slot.Index), Carried.LeftIn(holder, slot.Index), icons!);
            }
            bool carries = carrier == this && IsCarrying;
            Ui.Show(carriedStack, carries);
            if (carries && carriedStack != null) carriedStack.Show(Carried.Item, Carried.Amount, icons!);
            ItemDefinition? item = described != null && !IsCarrying ? holder.ItemAt(described.Index) : null;
            Ui.Show(tooltip, item != null);
            if (item != null && tooltip != null) tooltip.Show(item, (RectTransform)described!.transform);
            if (loadBar != null)
            {
                Ui.Show(loadBar.parent, inventory.MaxWeight != Inventory.NoWeightLimit);
                loadBar.anchorMax =
                    new Vector2(Mathf.Clamp01((float)inventory.Weight / inventory.MaxWeight), loadBar.anchorMax.y);
            }
            if (takeFocus) Ui.OfferFocus(made[0].gameObject);
        }
    }
}
