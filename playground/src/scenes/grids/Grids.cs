using System.Collections.Generic;

const byte Wall = 0, Grass = 1, Mud = 5; // Costs.
var terrain = new byte[48 * 30];
Array.Fill(terrain, Grass);
using var grid = new PathGrid(48, 30, terrain);
grid[20, 15] = Wall;
grid[21, 16] = Mud;

Cell a = new Cell(3, 15), b = new Cell(44, 15);
var cells = new List<Cell>();
PathResult path = grid.FindPath(a, b, cells);

using var field = new FlowField(grid);
field.Build(b);
Vector3 place = grid.CellToWorld(a);
Vector3 way = field.Sample(place).Direction;

grid.FieldOfView(new Viewer(a, radius: 14), cells);
