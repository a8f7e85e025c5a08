#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace Igra.Components
{
    /// <summary>The crowd and the flow field behind a <see cref="SpriteCrowd"/>.</summary>
    internal sealed class Swarm : IDisposable
    {
        private const float Acceleration = 20, LeastTurningSpeed = 0.2f;

        private readonly GridMap map;
        private readonly Crowd crowd;
        private readonly List<int> arrivals = new List<int>();
        private readonly List<Cell> openCells = new List<Cell>();
        private CrowdEvent[] events = Array.Empty<CrowdEvent>();
        private Vector3[] lastPositions = Array.Empty<Vector3>(), blended = Array.Empty<Vector3>(),
            velocities = Array.Empty<Vector3>();
        private SeededRandom random;
        private FlowField? field;
        private Cell? goalCell;

        public Swarm(GridMap map, Avoidance avoidance, ulong seed)
        {
            CrowdOptions options = CrowdOptions.Default;
            (options.Plane, options.Avoidance) = (map.Plane, avoidance);
            (this.map, random, crowd) = (map, new SeededRandom(seed), new Crowd(options));
        }

        public Vector3[] Positions { get; private set; } = Array.Empty<Vector3>();

        public bool[] FacesLeft { get; private set; } = Array.Empty<bool>();

        public void Populate(int count, float radius, float speed)
        {
            FollowMap();
            (Positions, events) = (new Vector3[count], new CrowdEvent[2 * count]);
            arrivals.Capacity = count;
            (blended, velocities, FacesLeft) = (new Vector3[count], new Vector3[count], new bool[count]);
            for (int i = 0; i < count; i++)
            {
                Positions[i] = RandomPlace();
                Send(crowd.Add(new CrowdAgent(Positions[i], radius / map.Scale, speed / map.Scale,
                    Acceleration / map.Scale)));
            }
            Transforms.TransformPoints(map.ToWorld, Positions, Positions);
            lastPositions = (Vector3[])Positions.Clone();
        }

        /// <summary>Where each is between the last two steps.</summary>
        public Vector3[] Between(float blend)
        {
            if (blend >= 1) return Positions;
            Transforms.Lerp(lastPositions, Positions, stackalloc[] { blend }, blended);
            return blended;
        }

        /// <summary>With no direction, all face right.</summary>
        public void Face(Vector3 right)
        {
            if (right == Vector3.zero) Array.Clear(FacesLeft, 0, FacesLeft.Length);
            for (int i = 0; i < FacesLeft.Length && right != Vector3.zero; i++)
            {
                float across = Vector3.Dot(map.ToWorld.MultiplyVector(velocities[i]), right);
                if (Mathf.Abs(across) > LeastTurningSpeed) FacesLeft[i] = across < 0;
            }
        }

        /// <summary>Returns those that arrived.</summary>
        public List<int> Step(float seconds, Vector3 goal)
        {
            FollowMap();
            Cell cell = map.CellAt(goal);
            PathOptions options = PathOptions.Default;
            options.SnapRadius = 4;
            if (cell != goalCell) field!.Build(cell, options);
            else field!.Advance();
            goalCell = cell;
            Positions.CopyTo(lastPositions, 0);
            ReadOnlySpan<CrowdEvent> happened = crowd.Step(seconds, Positions, velocities);
            happened.CopyTo(events);
            Transforms.TransformPoints(map.ToWorld, Positions, Positions);
            arrivals.Clear();
            for (int i = 0; i < happened.Length; i++)
            {
                if (events[i].Kind == CrowdEventKind.Arrived) arrivals.Add(events[i].Agent);
            }
            return arrivals;
        }

        public void Respawn(int index) => Put(index, RandomPlace());

        /// <summary>The place is in the map's space.</summary>
        public void Put(int index, Vector3 place)
        {
            crowd.Teleport(index, place);
            Positions[index] = lastPositions[index] = map.ToWorld.MultiplyPoint3x4(place);
            Send(index);
        }

        public void KeepState(RollbackState state)
        {
            state.Native(crowd);
            state.Native(field!);
            (random, goalCell) = state.Field((random, goalCell));
            state.Block(Positions.AsSpan());
            if (state.IsRestoring) Positions.CopyTo(lastPositions, 0);
        }

        public void Dispose()
        {
            crowd.Dispose();
            field?.Dispose();
        }

        public void FollowMap()
        {
            map.Refresh();
            PathGrid grid = map.Cells;
            if (crowd.Grid == grid) return;
            field?.Dispose();
            crowd.Fields.Clear();
            crowd.Fields.Add(field = new FlowField(grid));
            (crowd.Grid, goalCell) = (grid, null);
            openCells.Clear();
            for (var cell = new Cell(0, 0); cell.Y < grid.Height; cell.Y++)
            {
                for (cell.X = 0; cell.X < grid.Width; cell.X++)
                {
                    if (grid[cell] != 0) openCells.Add(cell);
                }
            }
            if (openCells.Count == 0) openCells.Add(default);
        }

        private void Send(int index) => crowd.Follow(index, distance: crowd.Grid!.Options.CellSize);

        private Vector3 RandomPlace()
        {
            Vector2 jitter = random.NextDirection2D() * (random.NextFloat(0, 0.45f) * crowd.Grid!.Options.CellSize);
            return crowd.Grid.CellToWorld(openCells[random.NextInt(0, openCells.Count - 1)])
                + (map.Plane == GridPlane.XY ? (Vector3)jitter : new Vector3(jitter.x, 0, jitter.y));
        }
    }
}
