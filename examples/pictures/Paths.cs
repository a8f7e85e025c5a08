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
            using var world = new CollisionWorld();
            Body Block(float x, float z, float halfX, float halfZ) => Body.Box(new Vector3(halfX, 2, halfZ), new Vector3(x, 0, z));
            foreach (float x in new[] { 18.5f, 53.5f })
                world.Add(new WorldCollider(Body.Box(new Vector3(16, 1, 12.5f), new Vector3(x, -1, 14)), isStatic: true));
            foreach ((float x, float z, float halfX, float halfZ) in new[] { (12f, 18f, 1f, 8.5f), (24f, 8f, 3f, 2.5f), (46f, 9f, 1f, 7.5f) })
            {
                world.Add(new WorldCollider(Block(x, z, halfX, halfZ), isStatic: true));
                canvas.Box(Solid, "none", new Vector2(x - halfX, z - halfZ), new Vector2(x + halfX, z + halfZ));
            }

            BakeOptions options = BakeOptions.Default;
            options.MaxJump = 3.5f;
            var bounds = new Aabb(new Vector3(0, -1, 0), new Vector3(72, 1, 28));
            using var mesh = NavigationMesh.Bake(world, bounds, WalkOptions.Default, options);
            mesh.AddObstacle(Body.Sphere(3, new Vector3(56, 1, 13)));
            canvas.Circle(Green, "none", new Vector2(56, 13), 3);
            var edges = new List<NavEdge>();
            mesh.Edges(edges);
            foreach (NavEdge edge in edges.Where(edge => edge.Kind != NavEdgeKind.Link))
            {
                bool isWall = edge.Kind == NavEdgeKind.Wall;
                canvas.Line(isWall ? Ink : Solid, isWall ? 0.12f : 0.06f, FromAbove(edge.From), FromAbove(edge.To));
            }

            var steps = new List<NavStep>();
            mesh.FindPath(new Vector3(6, 0, 23), new Vector3(64, 0, 9), steps);
            for (int step = 1; step < steps.Count; step++)
            {
                bool jumps = steps[step - 1].Link != IgraLibrary.NoId;
                canvas.Line(jumps ? Orange : Blue, 0.3f, FromAbove(steps[step - 1].Point), FromAbove(steps[step].Point));
            }
            foreach (NavStep step in new[] { steps[0], steps[^1] }) canvas.Dot(Blue, FromAbove(step.Point), 0.45f);
            canvas.Captions("A baked mesh: the path passes walls, jumps a gap and rounds an obstacle that was added later");
        }
    }
}
