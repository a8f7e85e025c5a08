using System.Linq;
using System.Numerics;

namespace Igra.Tests
{
    internal static class MazeTests
    {
        [Test]
        public static void ADungeonBecomesAGridAMeshBoxesAndAMinimap()
        {
            using var maze = new Maze(7, 64, 48);
            Assert.Equal(maze.Rooms().Length - 1, maze.Links().Count(link => !link.IsLoop));
            Assert.Equal(maze.RouteLength, maze.Distance(maze.Exit));
            MazeGeometryOptions geometry = MazeGeometryOptions.Default;
            (geometry.CellSize, geometry.Origin) = (2, new Vector3(-5, 1, 3));
            using PathGrid grid = maze.ToPathGrid(geometry);
            Assert.Near(grid.CellToWorld(maze.Exit), geometry.CellToWorld(maze.Exit));
            MazeMesh mesh = maze.Mesh(geometry);
            Assert.True(mesh.FloorIndices.ToArray().All(at => mesh.Positions[at].Y == 1 && mesh.Normals[at].Y == 1));
            Assert.Equal(maze.WallRects().Length, maze.Boxes(geometry).Length);
            Assert.Equal((byte)0x2E, maze.Minimap()[4 * (maze.Entrance.Y * 64 + maze.Entrance.X)]);
            Assert.Equal(10, maze.SpawnPoints(1, 10).Count(maze.IsFloor));
            Assert.NoGarbage(() => maze.Distance(maze.Exit));
            using Maze loaded = Maze.Load(maze.Save());
            Assert.Sequence(maze.Tiles(), loaded.Tiles());
        }

        [Test]
        public static unsafe void AViewSizesTheMeshAndThenWritesIt()
        {
            using var maze = new Maze(7, 30, 20);
            MazeMesh whole = maze.Mesh();
            Status sizing = maze.View.Mesh(null, null, null, null, 0, null, 0, out int vertices, out int count, out _);
            Assert.Equal(Status.BufferTooSmall, sizing);
            (Vector3[] positions, int[] indices) = (new Vector3[vertices], new int[count]);
            fixed (Vector3* toPositions = positions)
            fixed (int* toIndices = indices)
            {
                Assert.Equal(Status.Ok,
                    maze.View.Mesh(null, toPositions, null, null, vertices, toIndices, count, out _, out _, out count));
            }
            Assert.Equal(whole.FloorIndexCount, count);
            Assert.Sequence(whole.Positions, positions);
            Assert.Sequence(whole.Indices, indices);
        }
    }
}
