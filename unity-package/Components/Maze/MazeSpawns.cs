#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace Igra.Components
{
    /// <summary>A prefab, and how many copies of it a level has.</summary>
    [Serializable]
    public sealed class MazeSpawn
    {
        [Tooltip("Each copy goes in the middle of a cell.")]
        public GameObject? prefab;

        [Min(0), Tooltip("How many to place.")]
        public int count = 5;
    }

    /// <summary>The prefabs that a <see cref="MazeLevel"/> places.</summary>
    [Serializable]
    public sealed class MazeSpawns
    {
        [Tooltip("Placed once, if it is set.")]
        public GameObject? atEntrance, atExit;

        [Tooltip("Placed at spawn points, in this order. Adding to the end leaves the others where they were.")]
        public List<MazeSpawn> scattered = new List<MazeSpawn>();

        [Min(1), Tooltip("The least distance between two spawn points, in cells.")]
        public int spacing = 3;

        [Min(0), Tooltip("The fewest steps from the entrance to a spawn point.")]
        public int entranceDistance = 4;

        [Tooltip("How far above the floor each copy's pivot is; in 2D, how far in front of it.")]
        public float lift;

        internal void Place(MazeLevel level, Transform parent)
        {
            void Put(GameObject? prefab, Cell cell)
            {
                if (prefab == null) return;
                Vector3 position = parent.TransformPoint(level.Geometry.CellToWorld(cell) + (level.is2D ? Vector3.back : Vector3.up) * lift);
                UnityEngine.Object.Instantiate(prefab, position, parent.rotation * prefab.transform.localRotation, parent);
            }
            Put(atEntrance, level.Maze.Entrance);
            Put(atExit, level.Maze.Exit);
            int wanted = 0, next = 0;
            foreach (MazeSpawn spawn in scattered) wanted += spawn.count;
            SpawnOptions options = SpawnOptions.Default;
            (options.Spacing, options.EntranceDistance) = (spacing, entranceDistance);
            Cell[] points = level.Maze.SpawnPoints((uint)level.seed, wanted, options);
            foreach (MazeSpawn spawn in scattered)
            {
                for (int i = 0; i < spawn.count && next < points.Length; i++) Put(spawn.prefab, points[next++]);
            }
            if (points.Length < wanted)
                Debug.LogWarning($"\"{level.name}\" has room for {points.Length} of {wanted} spawns. Lower Spacing, or enlarge it.", level);
        }
    }
}
