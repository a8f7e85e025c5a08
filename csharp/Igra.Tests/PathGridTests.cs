using System;
using System.Collections.Generic;
using System.Linq;
using System.Numerics;

namespace Igra.Tests
{
    internal static class PathGridTests
    {
        private static readonly Cell Origin = new Cell(0, 0), Far = new Cell(2, 2);

        internal static PathGrid Notch(PathGridOptions? options = null) =>
            new PathGrid(3, 3, new byte[] { 1, 0, 1, 1, 1, 1, 1, 1, 1 }, options);

        [Test]
        public static void APathGoesRoundACornerAndSmooths()
        {
            using PathGrid grid = Notch();
            var cells = new List<Cell>();
            Assert.Near(3.414214f, grid.FindPath(Origin, Far, cells).Cost);
            Assert.Sequence(new[] { Origin, new Cell(0, 1), new Cell(1, 2), Far }, cells);
            PathOptions smooth = PathOptions.Default;
            smooth.Shape = PathShape.Smooth;
            Assert.Near(3.236068f, grid.FindPath(Origin, Far, cells, smooth).Cost);
            Assert.Equal(3, cells.Count);
            Assert.True(!grid.LineOfSight(Origin, Far) && grid.LineOfSight(cells[0], cells[1]));
            Assert.NoGarbage(() => grid.FindPath(Origin, Far, cells, smooth));
        }

        [Test]
        public static void ABatchSaysWhichEndWasBadAndOutgrowsItsBuffer()
        {
            using var grid = new PathGrid(1000, 1, Enumerable.Repeat((byte)2, 1000).ToArray());
            grid[999, 0] = 0;
            PathRequest[] requests = new[] { 998, 999, 1000, 5 }.Select(x => new PathRequest(Origin, new Cell(x, 0))).ToArray();
            var (paths, cells) = (new PathResult[4], new List<Cell>());
            Assert.Equal(1005, grid.FindPaths(requests, paths, Span<Cell>.Empty));
            grid.FindPaths(requests, paths, cells);
            Assert.Sequence(new[] { Outcome.Found, Outcome.GoalBlocked, Outcome.GoalOutside, Outcome.Found },
                paths.Select(path => path.Outcome));
            Assert.Equal((1996f, new Cell(5, 0)), (paths[0].Cost, paths[3].In(cells.AsSpan())[5]));
            Assert.NoGarbage(() => grid.FindPaths(requests, paths, cells));
        }

        [Test]
        public static void UnitsShareAGridThroughCostsAndSizes()
        {
            using PathGrid grid = Notch();
            grid.Fill(new Cell(-5, 2), 99, 99, 7);
            var (cells, reached) = (new List<Cell>(), new List<ReachedCell>());
            PathOptions tank = PathOptions.Default, giant = PathOptions.Default;
            tank.SetCost(1, 0.5f);
            tank.SetCost(7, 0);
            Assert.Equal(Outcome.GoalBlocked, grid.FindPath(Origin, Far, cells, tank).Outcome);
            tank.Partial = true;
            PathResult partial = grid.FindPath(Origin, Far, cells, tank);
            Assert.Equal((Outcome.Partial, 1.5f, new Cell(2, 1)), (partial.Outcome, partial.Cost, cells.Last()));
            (giant.UnitSize, giant.SnapRadius) = (2, 2);
            Assert.Equal(7f, grid.FindPath(Origin, Far, cells, giant).Cost);
            grid.Reachable(Origin, 1, reached, tank);
            Assert.Sequence(new[] { 0, 0.5f, 1 }, reached.Select(cell => cell.Cost));
            Assert.Equal(3f, grid.FindPathToNearest(Origin, new[] { Far, new Cell(2, 1) }, cells).Cost);
            Assert.NoGarbage(() => grid.Reachable(Origin, 1, reached, tank));
            tank.SetCost(3, -1);
            Assert.Throws<IgraException>("`options.costs[3]` is -1", () => grid.FindPath(Origin, Far, cells, tank));
        }

        [Test]
        public static void AFlowFieldFollowsEditsThatWereCheckedFirst()
        {
            using PathGrid grid = Notch();
            using var field = new FlowField(grid);
            Assert.Equal(Outcome.Found, field.Build(Far));
            Assert.Near(Vector3.UnitZ, field.Sample(grid.CellToWorld(Origin)).Direction);
            Assert.True(grid.WouldBlock(new Cell(0, 1), Origin, Far) && !grid.WouldBlock(new Cell(1, 1), Origin, Far));
            grid.SetCells(new[] { new Cell(1, 1) }, new byte[] { 0 });
            Assert.Equal((1L, Outcome.InProgress), (grid.Revision, field.Advance(2)));
            Assert.Equal(Outcome.Found, field.Advance());
            Vector3[] positions = { grid.CellToWorld(Origin), new Vector3(float.NaN), new Vector3(-1) };
            var samples = new FlowSample[3];
            field.Sample(positions, samples);
            Assert.Sequence(new[] { Outcome.Found, Outcome.InvalidItem, Outcome.StartOutside }, samples.Select(s => s.Outcome));
            Assert.Equal((4f, new Cell(0, 1)), (samples[0].Cost, samples[0].Next));
            Assert.Throws<IgraException>("`cells[0]` is (3, 0)", () => grid[3, 0] = 1);
            Assert.NoGarbage(() =>
            {
                grid[1, 1] ^= 1;
                grid.WouldBlock(new Cell(0, 1), Origin, Far);
                field.Advance();
                field.Sample(positions, samples);
            });
        }

        [Test]
        public static void OneFieldFollowsAGoalForTwoSizes()
        {
            using var grid = new PathGrid(9, 9, Enumerable.Repeat((byte)1, 81).ToArray());
            using var field = new FlowField(grid);
            field.SetUnitSizes(3);
            field.Build(new Cell(6, 2));
            field.MoveGoal(new Cell(6, 3));
            Assert.Equal(Outcome.InProgress, field.Advance(4));
            Assert.True(field.Sample(grid.CellToWorld(Origin, 3), 3).Found);
            field.Advance();
            Assert.Near(Vector3.Normalize(new Vector3(2, 0, 1)), field.Sample(grid.CellToWorld(Origin, 3), 3).Direction);
            Assert.Throws<IgraException>("`unit_size` is 2", () => field.Sample(Vector3.One, 2));
        }

        [Test]
        public static void ReachDependsOnTheUnit()
        {
            using PathGrid grid = Notch();
            PathOptions tank = PathOptions.Default, cart = PathOptions.Default;
            (tank.UnitSize, cart.MaxClimb) = (2, 0.5f);
            grid.SetHeights(new float[] { 0, 0, 0, 0, 0, 0, 0, 0, 1 });
            Assert.True(grid.CanReach(Origin, Far) && !grid.CanReach(Origin, Far, cart) && grid.CanReach(Far, Origin, cart));
            Assert.True(grid.ClosestReachable(new Cell(0, 1), new Cell(9, 0), tank) == new Cell(1, 1));
            Assert.True(grid.ClosestReachable(Origin, Far, tank) == null);
            Assert.NoGarbage(() => grid.ClosestReachable(Origin, Far, cart));
        }

        [Test]
        public static void ASlicedSearchEndsWithTheSamePath()
        {
            using PathGrid grid = Notch();
            using var search = new GridSearch(grid);
            var (whole, sliced) = (new List<Cell>(), new List<Cell>());
            grid.FindPath(Origin, Far, whole);
            search.Start(Origin, Far);
            Assert.Equal(Outcome.InProgress, search.Advance(sliced, 1).Outcome);
            while (search.Advance(sliced, 1).Outcome == Outcome.InProgress) { }
            Assert.Sequence(whole, sliced);
            Assert.NoGarbage(() =>
            {
                search.Start(Origin, Far);
                search.Advance(sliced);
            });
        }

        [Test]
        public static void ASavedGridKeepsItsPlaceAndHeights()
        {
            PathGridOptions options = PathGridOptions.Default;
            (options.Neighbors, options.Origin, options.CellSize) = (GridNeighbors.Four, new Vector3(10, 1, 20), 2);
            using PathGrid grid = Notch(options);
            grid.SetHeights(new float[] { 0, 1, 2, 3, 4, 5, 6, 7, 8 });
            using PathGrid loaded = PathGrid.Load(grid.Save());
            var (points, terrain) = (new List<Vector3>(), new byte[9]);
            Assert.Equal(4f, loaded.FindPath(new Vector3(10, 0, 20), new Vector3(15.9f, 0, 24), points).Cost);
            Assert.Equal((new Vector3(11, 1, 21), new Vector3(15, 9, 25)), (points[0], points[4]));
            loaded.GetTerrain(terrain);
            Assert.Equal((3, 8, options.Origin), (loaded.Width, terrain.Sum(cell => cell), loaded.Options.Origin));
            Assert.True(loaded.Connected(Origin, Far));
            Assert.Throws<IgraException>("is cut off", () => PathGrid.Load(grid.Save().AsSpan(0, 30)));
        }
    }
}
