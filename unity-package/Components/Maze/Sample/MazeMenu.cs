#nullable enable
using UnityEngine;

namespace Igra.Components.Samples
{
    /// <summary>Buttons that generate levels at run time, in 3D or 2D.</summary>
    public sealed class MazeMenu : PanelBehaviour
    {
        private static readonly string[] Kinds = { "Dungeon", "Winding", "Unbiased", "Caves" };

        [Tooltip("The level to change.")]
        public MazeLevel level = null!;

        protected override void Show()
        {
            Rect Row(float row) => new Rect(Pixels.x, Pixels.y + row * 42 * Panels.Point, Pixels.width, 36 * Panels.Point);
            for (int i = 0; i < Kinds.Length; i++)
            {
                if (!Panels.Button(Row(i), Kinds[i], level.layout.kind == (MazeKind)i)) continue;
                level.layout.kind = (MazeKind)i;
                level.Generate(level.seed);
            }
            if (Panels.Button(Row(4.5f), "Next seed")) level.Generate(level.seed + 1);
            if (!Panels.Button(Row(5.5f), "Flat, for 2D", level.is2D)) return;
            level.is2D = !level.is2D;
            level.Generate(level.seed);
            Camera eye = Camera.main;
            (eye.orthographic, eye.orthographicSize) = (level.is2D, 20);
            eye.transform.position = level.is2D ? new Vector3(0, 1, -20) : new Vector3(0, 42, -28);
            eye.transform.LookAt(level.is2D ? Vector3.up : Vector3.back);
        }
    }
}
