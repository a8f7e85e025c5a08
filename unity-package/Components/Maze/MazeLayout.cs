#nullable enable
using System;
using UnityEngine;

namespace Igra.Components
{
    /// <summary>What a <see cref="MazeLevel"/> generates.</summary>
    [Serializable]
    public sealed class MazeLayout
    {
        [Tooltip("Rooms and corridors; a maze of long passages; any maze, all equally likely; or caverns.")]
        public MazeKind kind = MazeKind.Dungeon;

        [Min(3), Tooltip("In cells, walls included. Odd sizes suit the two mazes.")]
        public int width = 41, height = 31;

        [Min(1), Tooltip("Dungeons: the shortest and longest side of a room.")]
        public int minRoomSize = 4, maxRoomSize = 10;

        [Min(1), Tooltip("Dungeons and caves: in cells.")]
        public int corridorWidth = 1;

        [Range(0, 1), Tooltip("The share of needless corridors in a dungeon, or of a maze's dead ends that are opened.")]
        public float loops = 0.15f;

        [Range(0, 0.7f), Tooltip("Caves: the share of rock before smoothing.")]
        public float caveFill = 0.47f;

        internal Maze Generate(int seed)
        {
            MazeOptions options = MazeOptions.Of(kind);
            (options.MinRoomSize, options.MaxRoomSize, options.CorridorWidth) = (minRoomSize, maxRoomSize, corridorWidth);
            (options.Loops, options.Braid, options.CaveFill) = (loops, loops, caveFill);
            return new Maze((uint)seed, width, height, options);
        }
    }
}
