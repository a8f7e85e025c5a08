#nullable enable
using UnityEngine;

namespace Igra.Components.Samples
{
    /// <summary>Lights a lamp while the hero is in the trigger, and marks what the mouse points at.</summary>
    public sealed class CollisionSample : MonoBehaviour
    {
        [Tooltip("The zone that the hero can walk into.")]
        public WorldTrigger zone = null!;

        [Tooltip("Green while something is in the zone.")]
        public SimpleShape lamp = null!;

        [Tooltip("What the launcher aims at.")]
        public Transform marker = null!;

        private void OnEnable()
        {
            zone.Entered += Light;
            zone.Exited += Dim;
        }

        private void OnDisable()
        {
            zone.Entered -= Light;
            zone.Exited -= Dim;
        }

        private void Light(GameObject visitor) => lamp.Color = Color.green;

        private void Dim(GameObject visitor) => lamp.Color = Color.gray;

        private void Update()
        {
            GuiInput input = GuiInput.On(gameObject);
            if (!input.IsHeld(KeyCode.Mouse0) || !zone.World.IsReady) return;
            Ray ray = Camera.main.ScreenPointToRay(input.MousePosition);
            if (zone.World.Raycast(ray, out SceneHit hit, triggers: QueryTriggerInteraction.Ignore))
                marker.position = hit.point;
        }
    }
}
