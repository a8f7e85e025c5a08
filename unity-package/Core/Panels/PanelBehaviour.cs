#nullable enable
using UnityEngine;

namespace Igra.Components
{
    /// <summary>A component that draws on a part of the screen, and takes the mouse there. Disable it to hide it.</summary>
    public abstract class PanelBehaviour : IgraBehaviour
    {
        [Tooltip("The part of the screen that it may use, from 0 to 1, measured from the top left.")]
        public Rect area = new Rect(0.05f, 0.11f, 0.9f, 0.86f);

        private Panels? panels;

        /// <summary>What to draw with, inside <see cref="Show"/>.</summary>
        protected Panels Panels => Prepared(ref panels);

        /// <summary>The area, in pixels from the top left.</summary>
        protected Rect Pixels => new Rect(area.x * Screen.width, area.y * Screen.height, area.width * Screen.width, area.height * Screen.height);

        /// <summary>Draws, and handles the mouse. It runs once for each IMGUI event.</summary>
        protected abstract void Show();

        protected override void Create()
        {
            // The layout pass makes garbage.
            useGUILayout = false;
            panels = Own(new Panels());
        }

        protected virtual void OnDisable() => panels?.LetGo();

        protected void OnGUI()
        {
            if (!IsReady) return;
            Panels.Begin();
            Show();
        }

        /// <summary>Outlines the area in front of the main camera.</summary>
        protected void OnDrawGizmosSelected()
        {
            Camera eye = Camera.main;
            if (eye == null) return;
            Vector3 Corner(int i) => eye.ViewportToWorldPoint(
                new Vector3(i % 4 < 2 ? area.x : area.xMax, 1 - ((i + 1) % 4 < 2 ? area.y : area.yMax), eye.nearClipPlane + 1));
            Gizmos.color = Panels.Accent;
            for (int i = 0; i < 4; i++) Gizmos.DrawLine(Corner(i), Corner(i + 1));
        }
    }
}
