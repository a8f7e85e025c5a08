#nullable enable
using System;
using System.Linq;
using Headless;
using UnityEngine.Events;
using UnityEngine.EventSystems;

namespace UnityEngine.UI
{
    [Serializable]
    internal struct ColorBlock
    {
        [Saved("m_NormalColor")] public Color Normal;
        [Saved("m_HighlightedColor")] public Color Highlighted;
        [Saved("m_PressedColor")] public Color Pressed;
        [Saved("m_SelectedColor")] public Color Selected;
        [Saved("m_DisabledColor")] public Color Disabled;
        [Saved("m_ColorMultiplier")] public float Multiplier;
        [Saved("m_FadeDuration")] public float Fade;
    }

    /// <summary>With automatic navigation, and a colour tint.</summary>
    public class Selectable : UIBehaviour, IMoveHandler, IPointerDownHandler, IPointerEnterHandler, IPointerExitHandler,
        ISelectHandler, IDeselectHandler, ILayout
    {
        [Saved("m_Colors")] private ColorBlock colors;
        private bool isHovered, isSelected;

        [field: Saved("m_Interactable")] public bool interactable { get; set; } = true;
        [field: Saved("m_TargetGraphic")] public Graphic? targetGraphic { get; set; }

        private Vector3 Middle => transform.TransformPoint(((RectTransform)transform).rect.center);

        public virtual bool IsInteractable() => interactable;
        public virtual void OnPointerEnter(PointerEventData eventData) => isHovered = true;
        public virtual void OnPointerExit(PointerEventData eventData) => isHovered = false;
        public virtual void OnSelect(BaseEventData eventData) => isSelected = true;
        public virtual void OnDeselect(BaseEventData eventData) => isSelected = false;

        public virtual void OnPointerDown(PointerEventData eventData)
        {
            if (eventData.button == PointerEventData.InputButton.Left && interactable) Select();
        }

        public virtual void Select()
        {
            if (EventSystem.current is { alreadySelecting: false } system) system.SetSelectedGameObject(gameObject);
        }

        public virtual void OnMove(AxisEventData eventData)
        {
            if (FindSelectable(Quaternion.Euler(0, 0, -90 * (int)eventData.moveDir) * Vector3.left) is Selectable next)
                EventSystem.current!.SetSelectedGameObject(next.gameObject, eventData);
        }

        /// <summary>The one that is nearest and most directly that way, from this one's edge.</summary>
        public Selectable? FindSelectable(Vector3 dir)
        {
            Vector3 edge =
                Middle + transform.localToWorldMatrix.MultiplyVector(((RectTransform)transform).rect.size * dir / 2);
            float Score(Selectable other) => Vector3.Dot(dir, other.Middle - edge) / (other.Middle - edge).sqrMagnitude;
            return Engine.All<Selectable>()
                .Where(other => other != this && other.isActiveAndEnabled && other.interactable)
                .Where(other => Score(other) > 1e-6f).OrderByDescending(Score).FirstOrDefault();
        }

        void ILayout.Arrange() => Arrange();

        internal virtual void Arrange()
        {
            if (targetGraphic == null) return;
            targetGraphic.Tint = !interactable ? colors.Disabled : isSelected ? colors.Selected
                : isHovered ? colors.Highlighted : colors.Normal;
        }
    }

    public class Button : Selectable, IPointerClickHandler, ISubmitHandler
    {
        public ButtonClickedEvent onClick { get; set; } = new();

        public virtual void OnPointerClick(PointerEventData eventData)
        {
            if (eventData.button == PointerEventData.InputButton.Left) OnSubmit(eventData);
        }

        public virtual void OnSubmit(BaseEventData eventData)
        {
            if (interactable) onClick.Invoke();
        }

        public class ButtonClickedEvent : UnityEvent { }
    }

    /// <summary>From 0 on the left to 1 on the right.</summary>
    public class Slider : Selectable, IDragHandler
    {
        [Saved("m_Value")] private float current;

        [field: Saved("m_FillRect")] public RectTransform? fillRect { get; set; }
        [field: Saved("m_HandleRect")] public RectTransform? handleRect { get; set; }
        public SliderEvent onValueChanged { get; set; } = new();

        public virtual float value
        {
            get => current;
            set => onValueChanged.Invoke(current = Mathf.Clamp01(value));
        }

        public virtual void SetValueWithoutNotify(float input) => current = input;

        public virtual void OnDrag(PointerEventData eventData)
        {
            var rail = (RectTransform)handleRect!.parent!;
            value = (rail.InverseTransformPoint(eventData.position).x - rail.rect.x) / rail.rect.width;
        }

        public override void OnMove(AxisEventData eventData)
        {
            if (eventData.moveDir is MoveDirection.Up or MoveDirection.Down) base.OnMove(eventData);
            else value += eventData.moveDir == MoveDirection.Left ? -0.1f : 0.1f;
        }

        internal override void Arrange()
        {
            base.Arrange();
            fillRect!.anchorMax = handleRect!.anchorMax = new Vector2(current, 1);
            handleRect.anchorMin = new Vector2(current, 0);
        }

        public class SliderEvent : UnityEvent<float> { }
    }
}
