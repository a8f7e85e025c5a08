using System;
using System.Collections.Generic;
using System.Linq;
using System.Numerics;

namespace Igra.Tests
{
    internal static class PathTacticsTests
    {
        private static readonly Cell Middle = new Cell(15, 15);

        private static PathGrid Hexagons()
        {
            PathGridOptions options = PathGridOptions.Default;
            options.Neighbors = GridNeighbors.Hex;
            return new PathGrid(31, 31, Enumerable.Repeat((byte)1, 31 * 31).ToArray(), options);
        }

        [Test]
        public static void ARangeGoesRoundAZoneOfControlAndThroughAFriend()
        {
            using PathGrid grid = Hexagons();
            Cell friend = new Cell(14, 15), zone = new Cell(16, 15), beyond = new Cell(17, 15);
            CellRule[] rules = { new CellRule(friend, CellEffects.PassOnly), new CellRule(zone, CellEffects.EndsMove) };
            var (range, path) = (new MovementRange(), new List<Cell>());
            grid.FindRange(Middle, 2, rules, range);
            Assert.True(range.Count == 18 && range.CanMoveTo(zone) && !range.CanMoveTo(friend) && !range.PathTo(beyond, path));
            range.PathTo(new Cell(13, 15), path);
            Assert.Sequence(new[] { Middle, friend, new Cell(13, 15) }, path);
            grid.FindRange(Middle, 12, rules, range);
            Assert.Equal(3f, range[range.IndexOf(beyond)].Cost);
            Assert.NoGarbage(() =>
            {
                grid.FindRange(Middle, 12, rules, range);
                range.PathTo(beyond, path);
            });
        }

        [Test]
        public static void CellsAreListedByTheirDistance()
        {
            using PathGrid grid = Hexagons();
            var cells = new List<Cell>();
            grid.Ring(Middle, 0, 12, cells);
            Assert.Equal((469, 12), (cells.Count, cells.Max(cell => grid.Distance(Middle, cell))));
            grid.Neighbors(new Cell(0, 0), cells);
            Assert.Sequence(new[] { new Cell(1, 0), new Cell(0, 1) }, cells);
            grid.Line(new Cell(0, 2), new Cell(0, 0), cells);
            Assert.Sequence(new[] { new Cell(0, 2), new Cell(0, 1), new Cell(0, 0) }, cells);
            Assert.Throws<IgraException>("`center` is (31, 0)", () => grid.Ring(new Cell(31, 0), 0, 1, cells));
            Assert.NoGarbage(() => grid.Ring(Middle, 2, 3, cells));
        }

        [Test]
        public static void AGuardSeesItsConeUpToTheForest()
        {
            using PathGrid grid = Hexagons();
            SightOptions options = SightOptions.Default;
            options.SetOpaque(2);
            grid[18, 15] = 2;
            var (guard, cells) = (new Viewer(Middle, 12) { Facing = Vector2.UnitX, HalfAngle = 0.01f }, new List<Cell>());
            grid.FieldOfView(guard, cells, options);
            Assert.Sequence(new[] { 15, 16, 17, 18 }, cells.Select(cell => cell.X));
            Assert.True(grid.CanSee(guard, new Cell(19, 15)) && !grid.CanSee(guard, new Cell(19, 15), options));
            Assert.NoGarbage(() => grid.FieldOfView(guard, cells, options));
            guard.Radius = -1;
            Assert.Throws<IgraException>("has a radius past the limit", () => grid.CanSee(guard, Middle));
        }

        [Test]
        public static void FogRemembersAndRollsBack()
        {
            using PathGrid grid = Hexagons(), small = PathGridTests.Notch();
            using var fog = new FogOfWar(grid, teams: 2);
            Viewer[] viewers = { new Viewer(Middle, 1), new Viewer(new Cell(0, 0), 0, team: 1) };
            var (texture, bits) = (new byte[31 * 31], new byte[121]);
            Assert.Equal(2, fog.Update(viewers));
            using FogOfWar kept = FogOfWar.Load(grid, fog.Save());
            viewers[0].Cell.X += 5;
            Assert.Equal((1, CellVisibility.Explored, CellVisibility.Hidden), (fog.Update(viewers), fog[0, Middle], fog[1, Middle]));
            fog.GetTexture(0, texture);
            fog.GetBits(1, CellVisibility.Visible, bits);
            Assert.Equal((7 * (255 + 128), 1), (texture.Sum(shade => shade), bits.Sum(eight => eight)));
            fog.CopyFrom(kept);
            Assert.Equal((CellVisibility.Visible, 2), (fog[0, Middle], fog.TeamCount));
            Assert.Throws<ArgumentException>("31 x 31", () => FogOfWar.Load(small, fog.Save()));
            Assert.NoGarbage(() =>
            {
                viewers[0].Cell.X ^= 1;
                fog.Update(viewers);
                fog.GetTexture(0, texture);
            });
        }
    }
}
