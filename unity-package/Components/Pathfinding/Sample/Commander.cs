#nullable enable
using UnityEngine;

namespace Igra.Components.Samples
{
    /// <summary>
    /// Orders a squad about: a click moves it, the right button switches a gate, and keys choose its formation.
    /// </summary>
    public sealed class Commander : MonoBehaviour
    {
        [Tooltip("The player's agents.")]
        public AgentGroup squad = null!;

        [Tooltip("What they walk on.")]
        public NavigationSurface surface = null!;

        [Tooltip("An obstacle to switch.")]
        public GameObject gate = null!;

        private void Update()
        {
            GuiInput input = GuiInput.On(gameObject);
            if (!surface.IsReady) return;
            if (input.WasPressed(KeyCode.Mouse0) && Pointed(input) is Vector3 goal)
                squad.MoveTo(transform.position = goal);
            if (input.WasPressed(KeyCode.Mouse1)) gate.SetActive(!gate.activeSelf);
            if (input.WasPressed(KeyCode.H)) squad.Hold();
            if (input.WasPressed(KeyCode.N)) surface.showInGame = !surface.showInGame;
            for (Formation shape = Formation.Line; shape <= Formation.Box; shape++)
            {
                if (!input.WasPressed(KeyCode.Alpha0 + (int)shape)) continue;
                squad.formation = shape;
                squad.MoveTo(transform.position);
            }
        }

        /// <summary>The highest floor under the pointer.</summary>
        private Vector3? Pointed(GuiInput input)
        {
            for (float height = 2; height >= 0; height -= 0.25f)
            {
                if (input.PointsAt(new Plane(Vector3.up, Vector3.up * height), out Vector3 point)
                    && surface.SamplePosition(point, out Vector3 ground, height > 0 ? 0.2f : 2)) return ground;
            }
            return null;
        }
    }
}
