var options = MazeOptions.Of(MazeKind.Dungeon);
options.Loops = 0.15f;
using var maze = new Maze(seed: 7, 72, 48, options);

var quadtree = maze.Partitions();
var rooms = maze.Rooms();
var corridors = maze.Links();

MazeMesh mesh = maze.Mesh();
Aabb[] colliders = maze.Boxes();
Cell[] chests = maze.SpawnPoints(7, count: 12);
using PathGrid grid = maze.ToPathGrid();
