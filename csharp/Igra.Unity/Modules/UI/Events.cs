#nullable enable
using System.Collections.Generic;
using Headless;

namespace UnityEngine.EventSystems
{
    public enum MoveDirection { Left, Up, Right, Down, None }

    public abstract class UIBehaviour : MonoBehaviour
    {
        protected virtual void OnEnable() { }
        protected virtual void OnDisable() { }
    }

    public class BaseEventData
    {
        public BaseEventData(EventSystem eventSystem) { }
    }

    public class AxisEventData : BaseEventData
    {
        public AxisEventData(EventSystem eventSystem) : base(eventSystem) { }

        public MoveDirection moveDir { get; set; }
    }

    public class PointerEventData : BaseEventData
    {
        public PointerEventData(EventSystem eventSystem) : base(eventSystem) { }

        public enum InputButton { Left, Right, Middle }

        public Vector2 position { get; set; }
        public InputButton button { get; set; }
        public int clickCount { get; set; }
        public bool dragging { get; set; }
        public RaycastResult pointerCurrentRaycast { get; set; }
        public Camera? pressEventCamera => null;
    }

    public struct RaycastResult
    {
        public BaseRaycaster? module;
        public float distance;
        public int depth;
        public Vector2 screenPosition;
        public Vector3 worldPosition;

        public GameObject? gameObject { get; set; }
    }

    public interface IPointerEnterHandler { void OnPointerEnter(PointerEventData eventData); }
    public interface IPointerExitHandler { void OnPointerExit(PointerEventData eventData); }
    public interface IPointerDownHandler { void OnPointerDown(PointerEventData eventData); }
    public interface IPointerClickHandler { void OnPointerClick(PointerEventData eventData); }
    public interface IBeginDragHandler { void OnBeginDrag(PointerEventData eventData); }
    public interface IDragHandler { void OnDrag(PointerEventData eventData); }
    public interface IEndDragHandler { void OnEndDrag(PointerEventData eventData); }
    public interface ISelectHandler { void OnSelect(BaseEventData eventData); }
    public interface IDeselectHandler { void OnDeselect(BaseEventData eventData); }
    public interface IMoveHandler { void OnMove(AxisEventData eventData); }
    public interface ISubmitHandler { void OnSubmit(BaseEventData eventData); }
    public interface ICancelHandler { void OnCancel(BaseEventData eventData); }

    public abstract class BaseRaycaster : UIBehaviour
    {
        public abstract Camera? eventCamera { get; }
        public virtual int sortOrderPriority => int.MinValue;

        public abstract void Raycast(PointerEventData eventData, List<RaycastResult> resultAppendList);
    }

    /// <summary>Here, it hits its own object wherever the pointer is.</summary>
    public class PhysicsRaycaster : BaseRaycaster
    {
        public override Camera eventCamera => Camera.main;

        public override void Raycast(PointerEventData eventData, List<RaycastResult> resultAppendList) =>
            resultAppendList.Add(new RaycastResult { gameObject = gameObject, module = this });
    }

    public class StandaloneInputModule : BaseInputModule { }

    public class EventSystem : UIBehaviour
    {
        public static EventSystem? current
        {
            get
            {
                foreach (Script script in Engine.Running)
                {
                    if (script.Owner is EventSystem found) return found;
                }
                return null;
            }
        }

        public GameObject? currentSelectedGameObject { get; private set; }
        public bool alreadySelecting { get; private set; }

        public void SetSelectedGameObject(GameObject? selected) =>
            SetSelectedGameObject(selected, new BaseEventData(this));

        public void SetSelectedGameObject(GameObject? selected, BaseEventData pointer)
        {
            if (alreadySelecting) Debug.LogError($"Attempting to select {selected} while already selecting an object.");
            if (alreadySelecting || selected == currentSelectedGameObject) return;
            alreadySelecting = true;
            BaseInputModule.Tell<IDeselectHandler>(currentSelectedGameObject, it => it.OnDeselect(pointer));
            currentSelectedGameObject = selected;
            BaseInputModule.Tell<ISelectHandler>(selected, it => it.OnSelect(pointer));
            alreadySelecting = false;
        }

        /// <summary>The frontmost comes first.</summary>
        public void RaycastAll(PointerEventData eventData, List<RaycastResult> raycastResults)
        {
            raycastResults.Clear();
            foreach (Script script in Engine.Running)
                (script.Owner as BaseRaycaster)?.Raycast(eventData, raycastResults);
            static (int, int) Rank(RaycastResult it) => (it.module!.sortOrderPriority, it.depth);
            for (int i = 1; i < raycastResults.Count; i++)
            {
                if (Rank(raycastResults[i]).CompareTo(Rank(raycastResults[0])) > 0)
                    (raycastResults[0], raycastResults[i]) = (raycastResults[i], raycastResults[0]);
            }
        }
    }
}
