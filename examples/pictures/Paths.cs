using System.Collections.Generic;
using System.Linq;
using System.Numerics;
using Igra;
using static Pictures.Canvas;

namespace Pictures
{
    /// <summary>Paths on grids, on graphs, through a world and on a navigation mesh.</summary>
    internal static class Paths
    {
        public static void Grid(Canvas canvas)
        {
            using var cave = new Maze(4, 72, 28, MazeOptions.Of(MazeKind.Caves));
            foreach (CellRect wall in cave.WallRects())
                canvas.Box(Solid, Solid, new Vector2(wall.X, wall.Y), new Vector2(wall.X + wall.Width, wall.Y + wall.Height));
            using PathGrid grid = cave.ToPathGrid();
            var cells = new List<Cell>();
            Vector2 Center(Cell cell) => FromAbove(grid.CellToWorld(cell));
            grid.FindPath(cave.Entrance, cave.Exit, cells);
            foreach (Cell cell in cells) canvas.Dot(Blue, Center(cell), 0.3f);
            PathOptions smooth = PathOptions.Default;
            smooth.Shape = PathShape.Smooth;
            grid.FindPath(cave.Entrance, cave.Exit, cells, smooth);
            canvas.Line(Orange, 0.2f, cells.Select(Center));
            canvas.Captions("A path through a cave as cells, and smoothed");
        }

        public static void Graph(Canvas canvas)
        {
            const int Columns = 9, Rows = 4;
            var random = new SeededRandom(2);
            Vector2[] towns = Enumerable.Range(0, Columns * Rows).Select(node =>
                new Vector2(4 + 8 * (node % Columns), 3.5f + 7 * (node / Columns)) + 2 * random.NextDirection2D()).ToArray();
            GraphEdge[] roads = (
                from a in Enumerable.Range(0, towns.Length)
                from b in Enumerable.Range(0, a)
                let length = Vector2.Distance(towns[a], towns[b])
                where length < 10.5f
                select new GraphEdge(a, b, length)).ToArray();
            foreach (GraphEdge road in roads) canvas.Line(Faint, 0.2f, towns[road.From], towns[road.To]);

            using var graph = new PathGraph(towns.Length, roads);
            var nodes = new List<int>();
            graph.FindPath(0, towns.Length - 1, nodes);
            canvas.Line(Blue, 0.7f, nodes.Select(node => towns[node]));
            int[] ends = { nodes[3], nodes[4] };
            graph.SetWeight(System.Array.FindIndex(roads, road => ends.Contains(road.From) && ends.Contains(road.To)), float.PositiveInfinity);
            graph.FindPath(0, towns.Length - 1, nodes);
            canvas.Line(Orange, 0.3f, nodes.Select(node => towns[node]));
            canvas.Dot("red", (towns[ends[0]] + towns[ends[1]]) / 2, 0.9f);
            foreach (Vector2 town in towns) canvas.Dot(Ink, town, 0.5f);
            canvas.Captions("The cheapest path, and the detour once the marked edge is closed");
        }

        public static void ThroughWorld(Canvas canvas)
        {
            using var world = new CollisionWorld();
            world.Add(Body.HalfSpace(Vector3.UnitY));
            Body[] walls = new (float X, float Z, float Width, float Depth)[] { (15, 10, 4, 20), (30, 21, 10, 14), (34, 5, 12, 4), (50, 12, 3, 16), (61, 21, 10, 4) }
                .Select(wall => Body.BoxOfSize(new Vector3(wall.Width, 8, wall.Depth), new Vector3(wall.X, 0, wall.Z))).ToArray();
            foreach (Body wall in walls) world.Add(wall);
            WalkOptions walk = WalkOptions.Default;
            walk.Radius = 0.9f;
            using PathGrid grid = PathGrid.FromWorld(world, new Aabb(-Vector3.UnitY, new Vector3(72, 3, 28)), walk);
            for (int y = 0; y < grid.Height; y++)
                for (int x = 0; x < grid.Width; x++)
                    if (grid[x, y] == 0) canvas.Box(Faint, "white", new Vector2(x, y), new Vector2(x + 1, y + 1));
            foreach (Body wall in walls) canvas.Box(Solid, "none", FromAbove(wall.Bounds.Min), FromAbove(wall.Bounds.Max));

            Vector3[] waypoints = grid.Waypoints();
            using PathGraph graph = PathGraph.FromWaypoints(world, waypoints, walk);
            var route = new List<Vector3>();
            graph.FindRoute(world, new Vector3(4, 0, 4), new Vector3(68, 0, 26), route, walk);
            canvas.Line(Orange, 0.3f, route.Select(FromAbove));
            foreach (Vector3 waypoint in waypoints) canvas.Dot(Blue, FromAbove(waypoint), 0.4f);
            canvas.Captions("Colliders from above, the cells that they close, the grid's waypoints and a route");
        }

        public static void Mesh(Canvas canvas)
        {
            string[] plan = { "####.####.##", "#..#.#..#..#", "#.##.##.####", "###...#....." };
            var random = new SeededRandom(8);
            int stride = plan[0].Length + 1;
            Vector3[] corners = Enumerable.Range(0, stride * (plan.Length + 1)).Select(corner => new Vector3(
                2.4f + 5.6f * (corner % stride) + random.NextFloat(-1, 1), 0, 2 + 6 * (corner / stride) + random.NextFloat(-1, 1))).ToArray();
            int[] indices = (
                from y in Enumerable.Range(0, plan.Length)
                from x in Enumerable.Range(0, plan[y].Length)
                where plan[y][x] == '#'
                from offset in new[] { 0, 1, stride, 1, stride + 1, stride }
                select y * stride + x + offset).ToArray();
            foreach (int[] triangle in indices.Chunk(3))
                canvas.Polygon(Faint, Solid, triangle.Select(corner => FromAbove(corners[corner])).ToArray());

            using var mesh = new NavigationMesh(corners, indices, links: new[] { new NavLink(new Vector3(22.5f, 0, 11), new Vector3(32.5f, 0, 11)) });
            var steps = new List<NavStep>();
            mesh.FindPath(new Vector3(5, 0, 23), new Vector3(62, 0, 4), steps);
            for (int step = 1; step < steps.Count; step++)
            {
                bool jumps = steps[step - 1].Link != IgraLibrary.NoId;
                canvas.Line(jumps ? Orange : Blue, 0.3f, FromAbove(steps[step - 1].Point), FromAbove(steps[step].Point));
            }
            foreach (NavStep step in steps) canvas.Dot(Blue, FromAbove(step.Point), 0.45f);
            canvas.Captions("A path that is pulled tight round corners, and takes a link over the gap");
        }
    }
}
