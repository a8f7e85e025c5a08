#nullable enable
using UnityEngine;

namespace Igra.Components.Samples
{
    /// <summary>Moves its object to where the ground is clicked. The right button switches a gate on and off.</summary>
    public sealed class ClickToMove : MonoBehaviour
    {
        [Tooltip("The ground is the XY plane.")]
        public bool is2D;

        [Tooltip("An obstacle to switch. May be empty.")]
        public GameObject? gate;

        private void Update()
        {
            GuiInput input = GuiInput.On(gameObject);
            var ground = new Plane(is2D ? Vector3.back : Vector3.up, transform.position);
            if (input.WasPressed(KeyCode.Mouse0) && input.PointsAt(ground, out Vector3 point))
                transform.position = point;
            if (input.WasPressed(KeyCode.Mouse1) && gate != null) gate.SetActive(!gate.activeSelf);
        }
    }
}
