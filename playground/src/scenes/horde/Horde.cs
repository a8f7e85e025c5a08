var caves = MazeOptions.Of(MazeKind.Caves);
using var maze = new Maze(5, 96, 60, caves);
using PathGrid grid = maze.ToPathGrid();
using var field = new FlowField(grid);
using var crowd = new Crowd(grid);
field.Build(maze.Exit);
crowd.Fields.Add(field);

Vector3 gate = grid.CellToWorld(maze.Entrance);
var enemy = new CrowdAgent(gate, 0.15f);
var places = new Vector3[100];
for (int i = 0; i < places.Length; i++)
    crowd.Follow(crowd.Add(enemy), 0);

using var tree = new KdTree();
using var history = new RollbackHistory(240);
history.Add(crowd, field);
for (int tick = 0; tick < 30; tick++)
{
    crowd.Step(1f / 30, places);
    tree.Rebuild(places);
    int target = tree.Nearest(gate).Id;
    history.Keep(tick);
}
history.RollBack(10);
