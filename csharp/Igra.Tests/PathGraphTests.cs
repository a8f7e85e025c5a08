using System.Collections.Generic;
using System.Linq;
using System.Numerics;

namespace Igra.Tests
{
    internal static class PathGraphTests
    {
        private static readonly int[] Cheapest = { 0, 1, 2, 5 }, Detour = { 0, 3, 2, 5 };

        private static PathGraph Roads()
        {
            PathGraphOptions options = PathGraphOptions.Default;
            options.Directed = true;
            GraphEdge[] edges =
            {
                new(0, 1, 18), new(0, 3, 15), new(1, 2, 9), new(3, 2, 14), new(3, 4, 7), new(2, 5, 28), new(4, 5, 36),
            };
            return new PathGraph(6, edges, options);
        }

        [Test]
        public static void EveryAlgorithmFindsTheCheapestPath()
        {
            using PathGraph graph = Roads();
            using var table = new AllPairs(graph);
            var (nodes, costs, previous, all) = (new List<int>(), new float[6], new int[6], new float[36]);
            foreach (var algorithm in new[] { GraphAlgorithm.AStar, GraphAlgorithm.Dijkstra, GraphAlgorithm.BellmanFord })
            {
                Assert.Equal(55f, graph.FindPath(0, 5, nodes, algorithm).Cost);
                Assert.Sequence(Cheapest, nodes);
            }
            Assert.Equal(3f, graph.FindPath(0, 5, nodes, GraphAlgorithm.BreadthFirst).Cost);
            Assert.Equal(Outcome.StartOutside, graph.FindPath(-1, 5, nodes).Outcome);
            table.FindPath(0, 5, nodes);
            Assert.Sequence(Cheapest, nodes);
            table.GetCosts(all);
            graph.CostsFrom(0, costs, previous);
            Assert.Sequence(all.Take(6), costs);
            Assert.Sequence(new[] { IgraLibrary.NoId, 0, 1, 0, 3, 2 }, previous);
            Assert.NoGarbage(() =>
            {
                graph.FindPath(0, 5, nodes, GraphAlgorithm.Dijkstra);
                graph.CostsFrom(0, costs);
                table.FindPath(0, 5, nodes);
            });
        }

        [Test]
        public static void ANegativeEdgeIsNamedAndItsCycleReturned()
        {
            using PathGraph graph = Roads();
            var nodes = new List<int>();
            Assert.Equal(Outcome.None, graph.FindNegativeCycle(nodes).Outcome);
            graph.AddEdges(new[] { new GraphEdge(2, 1, -10) });
            Assert.Throws<IgraException>("`edges[7]` from 2 to 1 has weight -10", () => graph.FindPath(0, 5, nodes));
            PathResult cycle = graph.FindNegativeCycle(nodes);
            Assert.Equal((Outcome.NegativeCycle, -1f, 3), (cycle.Outcome, cycle.Cost, nodes.Count));
        }

        [Test]
        public static void AWalkerAndASlicedSearchSeeAClosedEdge()
        {
            using PathGraph graph = Roads();
            using var walker = new GraphWalker(graph);
            using var search = new GraphSearch(graph);
            var nodes = new List<int>();
            Assert.Equal(55f, walker.Plan(0, 5, nodes).Cost);
            search.Start(0, 5);
            Assert.Equal(Outcome.InProgress, search.Advance(nodes, 2).Outcome);
            graph.SetWeight(2, float.PositiveInfinity);
            walker.Plan(0, 5, nodes);
            Assert.Sequence(Detour, nodes);
            search.Advance(nodes);
            Assert.Sequence(Detour, nodes);
            float weight = 9;
            Assert.NoGarbage(() =>
            {
                graph.SetWeight(2, weight = 99 - weight);
                walker.Plan(0, 5, nodes);
            });
        }

        [Test]
        public static void AGridWalkerGoesRoundANewWall()
        {
            using PathGrid grid = PathGridTests.Notch();
            using var walker = new GridWalker(grid);
            var cells = new List<Cell>();
            walker.SetGoal(new Cell(2, 0));
            Assert.Equal(4f, walker.Plan(new Cell(0, 0), cells).Cost);
            grid[1, 1] = 0;
            Assert.Equal((5f, 6), (walker.Plan(new Cell(0, 1), cells).Cost, cells.Count));
            Assert.NoGarbage(() => walker.Plan(new Cell(0, 1), cells));
        }

        [Test]
        public static void AGraphFromAMatrixSavesWithItsPositions()
        {
            using PathGraph graph = PathGraph.FromMatrix(2, new float[] { 0, 3, 3, 0 });
            graph.SetPositions(new[] { Vector3.Zero, Vector3.One });
            using PathGraph loaded = PathGraph.Load(graph.Save());
            var (edges, positions) = (new List<GraphEdge>(), new List<Vector3>());
            loaded.GetEdges(edges);
            loaded.GetPositions(positions);
            Assert.Equal((new GraphEdge(0, 1, 3), Vector3.One, false), (edges.Single(), positions[1], loaded.IsDirected));
        }
    }
}
