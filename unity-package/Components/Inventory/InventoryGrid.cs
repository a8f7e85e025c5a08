#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Events;

namespace Igra.Components
{
    /// <summary>
    /// Shows an Inventory Holder. Drag a stack to a slot of any grid, or with Shift half of it. Right-click or
    /// double-click to use an item, and point at one to read about it.
    /// </summary>
    [AddComponentMenu("Igra/Inventory Grid"), RequireComponent(typeof(InventoryHolder)), Manual("unity-gameplay")]
    public sealed class InventoryGrid : PanelBehaviour
    {
        private const float Header = 34, Margin = 8;
        private const int NoSlot = CarriedStack.NoSlot;

        private static readonly List<InventoryGrid> Open = new List<InventoryGrid>();

        [Tooltip("Shown above the slots, with the load and a Sort button. Empty shows only the slots.")]
        public string title = "Bag";

        [Tooltip("The keys 1 to 9 use the first slots.")]
        public bool numberKeys;

        [Tooltip("A slot and a count have been dragged off every grid. The items stay unless you remove them.")]
        public UnityEvent<int, int> onDraggedOut = new UnityEvent<int, int>();

        private readonly CarriedStack carried = new CarriedStack();
        private InventoryHolder holder = null!;
        private ItemIcons? icons;
        private bool isDragging;

        /// <summary>Starts in the middle of the screen.</summary>
        public InventoryGrid() => area = new Rect(0.25f, 0.2f, 0.5f, 0.6f);

        /// <summary>A slot and a count have been dragged off every grid. The items stay unless you remove them.</summary>
        public event Action<int, int>? DraggedOut;

        private float HeaderHeight => title.Length > 0 ? Header * Panels.Point : 0;

        private Rect Slots
        {
            get
            {
                Rect inner = Panels.Inset(Pixels, Margin * Panels.Point);
                return Panels.Fit(new Rect(inner.x, inner.y + HeaderHeight, inner.width, inner.height - HeaderHeight), holder.Inventory.Width, holder.Inventory.Height);
            }
        }

        private Rect Whole => Panels.Inset(new Rect(Slots.x, Slots.y - HeaderHeight, Slots.width, Slots.height + HeaderHeight), -Margin * Panels.Point);

        private bool IsShown => IsReady && holder.IsReady;

        private bool IsCarrying => isDragging && carried.IsHeld;

        /// <summary>Where a slot is, in pixels from the top left.</summary>
        public Rect AreaOf(int slot)
        {
            Prepare();
            (Rect slots, int columns) = (Slots, holder.Inventory.Width);
            return new Rect(slots.position + new Vector2(slot % columns, slot / columns) * (slots.width / columns), Vector2.one * (slots.width / columns));
        }

        protected override void Create()
        {
            base.Create();
            (holder, icons) = (GetComponent<InventoryHolder>(), Own(new ItemIcons()));
            EndDrag();
        }

        protected override void OnEnable()
        {
            Open.Add(this);
            base.OnEnable();
        }

        protected override void OnDisable()
        {
            base.OnDisable();
            Open.Remove(this);
            EndDrag();
        }

        protected override void Show()
        {
            if (!IsShown) return;
            Panels.Panel(Whole);
            if (title.Length > 0) ShowHeader(new Rect(Slots.x + 3 * Panels.Point, Slots.y - HeaderHeight, Slots.width - 6 * Panels.Point, 28 * Panels.Point));
            Steer(Panels.Track(Whole));
            if (!Panels.IsPainting) return;
            for (int slot = 0; slot < holder.Inventory.SlotCount; slot++) DrawSlot(slot);
            // Grids draw in any order, so each one repeats what must lie above them all.
            foreach (InventoryGrid grid in Open)
            {
                if (grid.IsShown) grid.DrawOverlay(Panels.Mouse);
            }
        }

        private void Update()
        {
            for (int slot = 0; numberKeys && IsShown && slot < Mathf.Min(9, holder.Inventory.SlotCount); slot++)
            {
                if (GuiInput.On(gameObject).WasPressed(KeyCode.Alpha1 + slot)) holder.Use(slot);
            }
        }

        private int SlotAt(Vector2 pixel)
        {
            (Rect slots, Inventory inventory) = (Slots, holder.Inventory);
            Vector2 within = (pixel - slots.position) / (slots.width / inventory.Width);
            bool isInside = slots.Contains(pixel) && within.x < inventory.Width && within.y < inventory.Height;
            return isInside ? (int)within.y * inventory.Width + (int)within.x : NoSlot;
        }

        private void Steer(Gesture gesture)
        {
            int pointed = SlotAt(Panels.Mouse);
            if (gesture == Gesture.Press)
            {
                EndDrag();
                if (pointed == NoSlot || holder.Inventory[pointed].IsEmpty) return;
                if (PanelMouse.Button == 1 || PanelMouse.Clicks == 2) holder.Use(pointed);
                else carried.Lift(holder, pointed);
                if (PanelMouse.Shift) carried.Halve();
            }
            isDragging |= gesture == Gesture.Drag && carried.IsHeld;
            if (gesture == Gesture.Release && IsCarrying) PutDown(Panels.Mouse);
            if (!Panels.IsHeld) EndDrag();
        }

        private void EndDrag()
        {
            carried.PutBack();
            isDragging = false;
        }

        private void PutDown(Vector2 pixel)
        {
            foreach (InventoryGrid grid in Open)
            {
                if (!grid.IsShown || !grid.Whole.Contains(pixel)) continue;
                carried.PutDown(grid.holder, grid.SlotAt(pixel));
                return;
            }
            (int from, int count) = (carried.Slot, carried.Amount);
            DraggedOut?.Invoke(from, count);
            onDraggedOut.Invoke(from, count);
        }

        private void ShowHeader(Rect row)
        {
            float point = Panels.Point;
            Panels.Text(row, title, 18, Panels.Ink, bold: true);
            if (Panels.Button(new Rect(row.xMax - 56 * point, row.y, 56 * point, row.height), "Sort")) holder.Sort();
            if (holder.Inventory.MaxWeight == Inventory.NoWeightLimit) return;
            float load = (float)holder.Inventory.Weight / holder.Inventory.MaxWeight;
            Panels.Bar(new Rect(row.center.x, row.center.y - 4 * point, row.width / 2 - 66 * point, 8 * point), load,
                load > 0.9f ? new Color(1, 0.4f, 0.35f) : Panels.Quiet);
        }

        private void DrawSlot(int slot)
        {
            Rect box = Panels.Inset(AreaOf(slot), 3 * Panels.Point);
            ItemDefinition? item = holder.ItemAt(slot);
            Color fill = item?.rarity > 0 ? Color.Lerp(Panels.Hollow, ItemTooltip.ColorOf(item), 0.22f) : Panels.Hollow;
            Panels.Box(box, Picture.Lit(fill, box.Contains(Panels.Mouse) ? 0.14f : 0));
            if (item != null)
                DrawStack(box, item, isDragging ? carried.LeftIn(holder, slot) : holder.Inventory[slot].Count);
            if (numberKeys && slot < 9) Panels.Number(new Rect(box.x + 4 * Panels.Point, box.y, box.width, 18 * Panels.Point), slot + 1, 11, Panels.Quiet, 0);
        }

        private void DrawStack(Rect box, ItemDefinition item, int count)
        {
            float point = Panels.Point;
            icons!.Draw(Panels.Inset(box, 0.1f * box.width), item, Panels.Faded(Color.white, count > 0 ? 1 : 0.2f));
            if (count < 2) return;
            Panels.Number(new Rect(box.x, box.yMax - 19 * point, box.width - 3 * point, 20 * point), count, 15, Color.black);
            Panels.Number(new Rect(box.x, box.yMax - 20 * point, box.width - 4 * point, 20 * point), count, 15, Color.white);
        }

        private void DrawOverlay(Vector2 mouse)
        {
            int pointed = GUIUtility.hotControl == 0 ? SlotAt(mouse) : NoSlot;
            if (IsCarrying) DrawStack(Panels.Square(mouse, AreaOf(carried.Slot).width), carried.Item!, carried.Amount);
            else if (pointed != NoSlot && holder.ItemAt(pointed) is ItemDefinition item) ItemTooltip.Draw(Panels, item, AreaOf(pointed));
        }
    }
}
