using var world = new CollisionWorld();
Vector3 up = Vector3.UnitY, aim = Vector3.UnitX;
world.Add(Body.HalfSpace(up), isStatic: true);
var turn = Quaternion.CreateFromAxisAngle(up, 0.5f);
world.Add(Body.Box(Vector3.One).At(6 * aim, turn));
int hero = world.Add(Body.Capsule(0.4f, 2).At(up));

CharacterOptions rules = CharacterOptions.Default;
rules.RidePlatforms = true;
var step = new Vector3(0.1f, -0.2f, 0);
var moved = world.MoveCharacter(hero, step, rules);

var a = new Vector3(2, 0.8f, 0);
Hit ray = world.Raycast(a, aim);
Hit ball = world.Cast(Body.Sphere(0.5f).At(a), aim);
world.AddProjectile(new Projectile(a, 24 * aim));
world.StepProjectiles(1f / 60);
