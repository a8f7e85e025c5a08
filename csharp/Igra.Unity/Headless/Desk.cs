#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Headless
{
    internal enum PadButton { Left, Up, Right, Down, Submit = 5, Cancel }

    /// <summary>The scripted player's mouse, keyboard and eyes. Positions are pixels from the top left.</summary>
    internal static class Desk
    {
        private static readonly Queue<Event> Pending = new();
        private static readonly List<Script> FrontToBack = new();
        private static readonly List<(string Text, Rect Area, GUIStyle Style)> Shown = new();
        private static readonly Event Pass = new();
        private static Vector2 mouse;

        public static bool Shift { get; set; }

        /// <summary>Whether the pointer is a finger, which hovers over nothing.</summary>
        public static bool IsTouch { get; set; }

        /// <summary>Passes this frame's input to the Input System, if that is in use.</summary>
        public static Action? FeedDevices { get; set; }
        public static bool FeedsGui { get; set; } = true;
        public static List<Event> ThisFrame { get; } = new();
        public static Queue<PadButton> Gamepad { get; } = new();

        /// <summary>In pixels from the bottom left.</summary>
        public static Vector2 Pointer => new(mouse.x, Screen.height - mouse.y);

        /// <summary>Every text of the last frame, as it reads on the screen.</summary>
        public static IEnumerable<string> Texts => Shown.Select(shown => Lettering.Plain(shown.Text, shown.Style));

        public static bool Sees(string text) => Texts.Any(shown => shown.Contains(text));

        /// <summary>Where a point of the world is on the screen.</summary>
        public static Vector2 Over(Vector3 point)
        {
            Vector3 pixel = Camera.main.WorldToScreenPoint(point);
            return new Vector2(pixel.x, Screen.height - pixel.y);
        }

        public static void Hold(KeyCode key) => Post(EventType.KeyDown).keyCode = key;
        public static void Release(KeyCode key) => Post(EventType.KeyUp).keyCode = key;

        /// <summary>Players get no MouseMove event: only the position in other events changes.</summary>
        public static void MoveTo(Vector2 pixel) => mouse = pixel;

        /// <summary>Like Click and Drag, this runs frames until Update has had its turn to notice.</summary>
        public static void Press(KeyCode key)
        {
            Hold(key);
            Engine.Frame();
            Release(key);
            Engine.Frames(2);
        }

        public static void Click(string text) => Click(Shown.Last(shown => shown.Text.Contains(text)).Area.center);
        public static void Click(Vector2 pixel, int button = 0, int clicks = 1) => Drag(pixel, pixel, button, clicks);

        public static void Drag(Vector2 from, Vector2 to, int button = 0, int clicks = 1)
        {
            void Mouse(EventType type, Vector2 at)
            {
                mouse = at;
                Event posted = Post(type);
                (posted.button, posted.clickCount) = (button, clicks);
                Engine.Frame();
            }
            // Devices do not count clicks.
            if (FeedDevices != null && clicks > 1) Drag(from, from, button, clicks - 1);
            Mouse(EventType.MouseDown, from);
            for (int i = 1; i <= 4 && from != to; i++) Mouse(EventType.MouseDrag, Vector2.Lerp(from, to, i / 4f));
            Mouse(EventType.MouseUp, to);
            Engine.Frame();
        }

        public static Event Post(EventType type)
        {
            var posted = new Event { type = type, Pixel = mouse, shift = Shift };
            Pending.Enqueue(posted);
            return posted;
        }

        public static void Reset()
        {
            Pending.Clear();
            Gamepad.Clear();
            (mouse, Shift, IsTouch, GUIUtility.hotControl) = (default, false, false, 0);
        }

        /// <summary>Presses buttons of the gamepad, one in each frame.</summary>
        public static void Pad(params PadButton[] buttons)
        {
            foreach (PadButton button in buttons)
            {
                Gamepad.Enqueue(button);
                Engine.Frame();
            }
        }

        public static void BeginFrame()
        {
            ThisFrame.Clear();
            foreach (Event input in Pending) ThisFrame.Add(input);
            FeedDevices?.Invoke();
            if (!FeedsGui) Pending.Clear();
        }

        public static void Show(string text, Rect area, GUIStyle style)
        {
            if (Event.current.type == EventType.Repaint) Shown.Add((text ?? "", area, style));
        }

        public static void RunGui()
        {
            Shown.Clear();
            while (Pending.Count > 0) Deliver(Pending.Dequeue(), backToFront: false);
            Deliver(null, backToFront: true);
            Event.current = null!;
        }

        private static void Deliver(Event? input, bool backToFront)
        {
            FrontToBack.Clear();
            foreach (Script script in Engine.Running) FrontToBack.Add(script);
            (Pass.type, Pass.Pixel) = (EventType.Layout, FeedsGui ? mouse : default);
            for (int i = 0; i < FrontToBack.Count; i++)
            {
                // Unity learns a script's depth in the layout pass.
                Script script = FrontToBack[i];
                if (script.IsEnabled && script.Owner.useGUILayout) script.GuiDepth = Call(script, Pass);
                int place = i;
                for (; place > 0 && FrontToBack[place - 1].GuiDepth > script.GuiDepth; place--)
                    FrontToBack[place] = FrontToBack[place - 1];
                FrontToBack[place] = script;
            }
            Pass.type = EventType.Repaint;
            if (backToFront) FrontToBack.Reverse();
            foreach (Script script in FrontToBack)
            {
                if (script.IsEnabled) Call(script, input ?? Pass);
            }
        }

        private static int Call(Script script, Event current)
        {
            (GUI.color, GUI.matrix, GUI.enabled, GUI.depth) = (Color.white, Identity, true, 0);
            (Event.current, GUIUtility.LastControl) = (current, Math.Abs(script.GetHashCode() % 100_000) * 10_000);
            GUIUtility.Rows = 0;
            script.Send("OnGUI");
            return GUI.depth;
        }

        private static Matrix4x4 Identity { get; } = Matrix4x4.identity;
    }
}
