using System.Collections.Generic;

using var world = new CollisionWorld();
Body floor = Body.Box(new Vector3(20, 0, 20));
world.Add(floor, isStatic: true);

WalkOptions walker = WalkOptions.Default;
walker.Radius = 0.4f;
using var mesh = NavigationMesh.Bake(
    world, floor.Bounds, walker);
mesh.AddObstacle(Body.Box(Vector3.One)); // A crate.

Vector3 a = new Vector3(-9, 0, 0), b = -a;
var steps = new List<NavStep>();
mesh.FindPath(a, b, steps);

using var crowd = new Crowd(mesh);
crowd.MoveTo(crowd.Add(new CrowdAgent(a, 0.4f)), b);
var positions = new Vector3[1];
crowd.Step(1f / 30, positions); // In each frame.
