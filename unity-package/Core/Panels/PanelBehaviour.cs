#nullable enable
using System.Collections.Generic;
using UnityEngine;

namespace Igra.Components
{
    /// <summary>A component that draws on a part of the screen, and takes the mouse there. Disable it to hide it.</summary>
    public abstract class PanelBehaviour : IgraBehaviour
    {
        private static readonly List<PanelBehaviour> FrontToBack = new List<PanelBehaviour>(), Receivers = new List<PanelBehaviour>();
        private static int deliveredFrame = -1;

        [Tooltip("The part of the screen that it may use, from 0 to 1, measured from the top left.")]
        public Rect area = new Rect(0.05f, 0.11f, 0.9f, 0.86f);

        private Panels? panels;
        private int control;

        /// <summary>What to draw with, inside <see cref="Show"/>.</summary>
        protected Panels Panels => Prepared(ref panels);

        /// <summary>The area, in pixels from the top left.</summary>
        protected Rect Pixels => new Rect(area.x * Screen.width, area.y * Screen.height, area.width * Screen.width, area.height * Screen.height);

        /// <summary>Draws, and handles <see cref="PanelMouse"/>. It runs once for each event, and once to paint.</summary>
        protected abstract void Show();

        protected override void Create()
        {
            // The layout pass makes garbage.
            useGUILayout = false;
            panels = Own(new Panels());
        }

        protected virtual void OnDisable()
        {
            FrontToBack.Remove(this);
            panels?.LetGo();
        }

        // In the editor, the Input System may show the editor's own state by the time of OnGUI.
        protected virtual void LateUpdate() => Devices.Read();

        protected void OnGUI()
        {
            if (!IsReady) return;
            control = GUIUtility.GetControlID(FocusType.Passive);
            if (Event.current.type == EventType.Repaint)
            {
                FrontToBack.Remove(this);
                if (Devices.AreUsed && deliveredFrame != Time.frameCount) DeliverDevices(this);
                if (this == null || !isActiveAndEnabled) return;
                FrontToBack.Insert(0, this);
            }
            PanelMouse.ReadGui();
            RunPass();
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

        /// <summary>Gives every panel the passes that IMGUI would have, before the hindmost paints.</summary>
        private static void DeliverDevices(PanelBehaviour hindmost)
        {
            deliveredFrame = Time.frameCount;
            // A copy, since a click may hide a panel.
            Receivers.Clear();
            foreach (PanelBehaviour panel in FrontToBack) Receivers.Add(panel);
            Receivers.Add(hindmost);
            if (PanelMouse.ReadDevices() && GUIUtility.hotControl != 0) Deliver(EventType.MouseDrag);
            foreach ((KeyCode key, bool isDown) in Devices.Changes)
            {
                if (key < KeyCode.Mouse0 || key > KeyCode.Mouse2) continue;
                if (isDown) PanelMouse.CountPress(key - KeyCode.Mouse0);
                Deliver(isDown ? EventType.MouseDown : EventType.MouseUp);
            }
            // A device that is reset or unplugged reports no release.
            for (int i = 0; !Devices.IsMouseDown && i < Receivers.Count; i++) Receivers[i].panels?.LetGo();
        }

        private static void Deliver(EventType type)
        {
            PanelMouse.Pass = type;
            foreach (PanelBehaviour panel in Receivers)
            {
                if (panel != null && panel.isActiveAndEnabled && panel.IsReady) panel.RunPass();
            }
        }

        private void RunPass()
        {
            Panels.Begin(control);
            Show();
        }
    }
}
