// The components share plumbing that is no part of the API.
using System.Runtime.CompilerServices;

[assembly: InternalsVisibleTo("Igra.BoardGame"), InternalsVisibleTo("Igra.Collision")]
[assembly: InternalsVisibleTo("Igra.Inventory")]
[assembly: InternalsVisibleTo("Igra.Match3"), InternalsVisibleTo("Igra.Maze"), InternalsVisibleTo("Igra.Pathfinding")]
[assembly: InternalsVisibleTo("Igra.Targeting"), InternalsVisibleTo("Igra.Transforms")]
[assembly: InternalsVisibleTo("Igra.Editor")]
[assembly: InternalsVisibleTo("Igra.InputSystem"), InternalsVisibleTo("Igra.UI")]
[assembly: InternalsVisibleTo("Igra.Match3.Sprites")]
