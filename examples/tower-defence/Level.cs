using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Numerics;
using Igra;

namespace TowerDefence
{
    /// <summary>
    /// One terrain as a path grid, a flow field to the goal, and a world of walls. Cells lie on the XZ plane.
    /// </summary>
    internal sealed class Level : IDisposable
    {
        private readonly byte[] terrain;

        public Level(int width, byte[] terrain)
        {
            (Width, Height, this.terrain) = (width, terrain.Length / width, terrain);
            Grid = new PathGrid(Width, Height, terrain);
            Goal = FindGoal();
            Grid.Reachable(Goal, float.PositiveInfinity, Floor);
            Flow = new FlowField(Grid);
            Flow.Build(Goal);
            using CollisionMesh walls = BuildWalls();
            World.Add(Body.Mesh(walls), isStatic: true);
        }

        public int Width { get; }

        public int Height { get; }

        public PathGrid Grid { get; }

        public FlowField Flow { get; }

        public CollisionWorld World { get; } = new CollisionWorld();

        public Cell Goal { get; }

        /// <summary>The cells that lead to the goal, nearest first.</summary>
        public List<ReachedCell> Floor { get; } = new List<ReachedCell>();

        public static Level Dungeon(ulong seed)
        {
            // Wide corridors and many loops let thousands flow, and give them ways round a tower.
            MazeOptions options = MazeOptions.Default;
            (options.CorridorWidth, options.Loops, options.MinRoomSize, options.MaxRoomSize) = (5, 0.6f, 12, 26);
            using var maze = new Maze(seed, 256, 144, options);
            return new Level(maze.Width, maze.Terrain());
        }

        public bool IsOpen(int x, int y) => x >= 0 && y >= 0 && x < Width && y < Height && terrain[y * Width + x] != 0;

        /// <summary>A cell between two shares of the way from the goal to the farthest floor.</summary>
        public Cell RandomFloor(ref SeededRandom random, double from, double to) =>
            Floor[random.NextInt((int)(from * (Floor.Count - 1)), (int)(to * (Floor.Count - 1)))].Cell;

        public void Dispose()
        {
            World.Dispose();
            Flow.Dispose();
            Grid.Dispose();
        }

        /// <summary>The most open cell near the middle, in the largest region.</summary>
        private Cell FindGoal()
        {
            Cell[] open = Enumerable.Range(0, terrain.Length).Where(at => terrain[at] != 0)
                .Select(at => new Cell(at % Width, at / Width)).ToArray();
            if (open.Length == 0) throw new InvalidDataException("the map has no open cell to play on");
            Cell[] sample = open.Where((_, index) => index % (open.Length / 64 + 1) == 0).ToArray();
            Cell mainland = sample.OrderByDescending(cell => sample.Count(other => Grid.Connected(cell, other)))
                .First();
            return open.OrderByDescending(Openness)
                .ThenBy(cell => Math.Abs(2 * cell.X - Width) + Math.Abs(2 * cell.Y - Height))
                .First(cell => Grid.Connected(cell, mainland));
        }

        private int Openness(Cell cell) =>
            Enumerable.Range(0, 49).Count(at => IsOpen(cell.X + at % 7 - 3, cell.Y + at / 7 - 3));

        /// <summary>A tall quad wherever floor meets wall.</summary>
        private CollisionMesh BuildWalls()
        {
            var corners = new List<Vector3>();
            void AddWall(int x, int y, int alongX, int alongY)
            {
                Vector3 a = new Vector3(x, 0, y), b = new Vector3(x + alongX, 0, y + alongY), up = Vector3.UnitY;
                corners.AddRange(new[] { a - up, b - up, b + up, a - up, b + up, a + up });
            }
            for (int y = 0; y <= Height; y++)
            {
                for (int x = 0; x <= Width; x++)
                {
                    if (IsOpen(x, y) != IsOpen(x - 1, y)) AddWall(x, y, 0, 1);
                    if (IsOpen(x, y) != IsOpen(x, y - 1)) AddWall(x, y, 1, 0);
                }
            }
            return new CollisionMesh(corners.AsSpan(), Enumerable.Range(0, corners.Count).ToArray());
        }
    }
}
