using System;
using System.IO;

namespace Pictures
{
    /// <summary>Draws the manual's diagrams from Igra's own answers. Its argument is the folder to write to.</summary>
    internal static class Program
    {
        private static void Main(string[] arguments)
        {
            (string, Action<Canvas>)[] pictures =
            {
                ("transforms", Space.Transforms), ("collision", Space.PairsAndRays), ("shapes", Space.Shapes),
                ("world", Space.World), ("motion", Space.Motion), ("targets", Space.Targets),
                ("grid-paths", Paths.Grid), ("graph-paths", Paths.Graph), ("world-paths", Paths.ThroughWorld),
                ("navigation-mesh", Paths.Mesh), ("game-search", Games.ConnectFour), ("game-tree", Games.Tree),
            };
            foreach ((string name, Action<Canvas> draw) in pictures)
            {
                var canvas = new Canvas();
                draw(canvas);
                canvas.Save(Path.Combine(arguments[0], $"{name}.svg"));
            }
        }
    }
}
