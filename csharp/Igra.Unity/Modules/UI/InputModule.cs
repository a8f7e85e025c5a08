#nullable enable
using System;
using System.Collections.Generic;
using Headless;

namespace UnityEngine.EventSystems
{
    /// <summary>
    /// Sends the scripted player's pointer and gamepad to the handlers, in the order that uGUI's modules do.
    /// </summary>
    [DefaultExecutionOrder(-1000)]
    public abstract class BaseInputModule : UIBehaviour
    {
        private const float DragThreshold = 10;

        private readonly List<RaycastResult> hits = new();
        private PointerEventData? pointer;
        private GameObject? hovered, clicked, dragged;
        private Vector2 pressedAt;
        private bool isDown;

        private EventSystem System => GetComponent<EventSystem>();

        internal static void Tell<T>(GameObject? receiver, Action<T> send)
        {
            if (receiver == null) return;
            foreach (GameObject.Slot slot in receiver.Slots.ToArray())
            {
                if (slot.Component is T handler and Behaviour { isActiveAndEnabled: true })
                    Engine.Guard(() => send(handler));
            }
        }

        /// <summary>The object itself or the nearest above it that has a handler.</summary>
        private static GameObject? HandlerOf<T>(GameObject? start)
        {
            for (Transform? at = start != null ? start.transform : null; at != null; at = at.parent)
            {
                if (at.TryGetComponent(out T handler) && handler is Behaviour { isActiveAndEnabled: true })
                    return at.gameObject;
            }
            return null;
        }

        private void Update()
        {
            pointer ??= new PointerEventData(System);
            bool hasMoved = pointer.position != Desk.Pointer;
            pointer.position = Desk.Pointer;
            System.RaycastAll(pointer, hits);
            pointer.pointerCurrentRaycast = hits.Count > 0 ? hits[0] : default;
            GameObject? under = pointer.pointerCurrentRaycast.gameObject;
            foreach (Event input in Desk.ThisFrame)
            {
                if (input.type == EventType.MouseDown) Press(under, input);
                if (input.type == EventType.MouseUp) Release(under);
            }
            GameObject? entered = Desk.IsTouch && !isDown ? null : HandlerOf<IPointerEnterHandler>(under);
            if (entered != hovered) Hover(entered);
            if (hasMoved && dragged != null) Drag();
            while (Desk.Gamepad.TryDequeue(out PadButton button)) Navigate(button);
        }

        private void Hover(GameObject? entered)
        {
            Tell<IPointerExitHandler>(hovered, it => it.OnPointerExit(pointer!));
            Tell<IPointerEnterHandler>(hovered = entered, it => it.OnPointerEnter(pointer!));
        }

        private void Press(GameObject? under, Event input)
        {
            (pointer!.button, pointer.clickCount) = ((PointerEventData.InputButton)input.button, input.clickCount);
            (isDown, pressedAt) = (true, pointer.position);
            if (HandlerOf<ISelectHandler>(under) != System.currentSelectedGameObject)
                System.SetSelectedGameObject(null);
            (clicked, dragged) = (HandlerOf<IPointerClickHandler>(under), HandlerOf<IDragHandler>(under));
            Tell<IPointerDownHandler>(HandlerOf<IPointerDownHandler>(under), it => it.OnPointerDown(pointer));
        }

        private void Drag()
        {
            if (!pointer!.dragging)
            {
                if (Vector2.Distance(pressedAt, pointer.position) < DragThreshold) return;
                Tell<IBeginDragHandler>(dragged, it => it.OnBeginDrag(pointer));
                pointer.dragging = true;
                if (clicked != dragged) clicked = null;
            }
            Tell<IDragHandler>(dragged, it => it.OnDrag(pointer));
        }

        // A drag that ends on the object where it began is a click too.
        private void Release(GameObject? under)
        {
            if (clicked == HandlerOf<IPointerClickHandler>(under))
                Tell<IPointerClickHandler>(clicked, it => it.OnPointerClick(pointer!));
            if (pointer!.dragging) Tell<IEndDragHandler>(dragged, it => it.OnEndDrag(pointer));
            (isDown, pointer.dragging, clicked, dragged) = (false, false, null, null);
        }

        private void Navigate(PadButton button)
        {
            GameObject? selected = System.currentSelectedGameObject;
            var data = new AxisEventData(System) { moveDir = (MoveDirection)button };
            if (button == PadButton.Submit) Tell<ISubmitHandler>(selected, it => it.OnSubmit(data));
            else if (button == PadButton.Cancel) Tell<ICancelHandler>(selected, it => it.OnCancel(data));
            else Tell<IMoveHandler>(selected, it => it.OnMove(data));
        }
    }
}
