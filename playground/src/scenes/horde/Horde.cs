using var maze = new Maze(5, 96, 60, MazeOptions.Of(MazeKind.Caves));
using PathGrid grid = maze.ToPathGrid();
using var field = new FlowField(grid);
using var crowd = new Crowd(grid);
using var past = new Crowd(grid);
using var tree = new KdTree();
field.Build(maze.Exit);
crowd.Fields.Add(field);

Vector3 gate = grid.CellToWorld(maze.Entrance);
var positions = new Vector3[100];
for (int i = 0; i < positions.Length; i++)
    crowd.Follow(crowd.Add(new CrowdAgent(gate, 0.15f)), 0);

// In each frame:
past.CopyFrom(crowd);
crowd.Step(1f / 30, positions);
tree.Rebuild(positions);
Neighbor target = tree.Nearest(new Seeker(gate, range: 7));
