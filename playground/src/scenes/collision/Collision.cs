using var world = new CollisionWorld();
world.Add(Body.HalfSpace(Vector3.UnitY), isStatic: true);
var turn = Quaternion.CreateFromYawPitchRoll(0.5f, 0.3f, 0);
world.Add(Body.Box(Vector3.One).At(new Vector3(4, 2, 0), turn));
int hero = world.Add(Body.Capsule(0.4f, 1.8f).At(Vector3.UnitY));

CharacterOptions walking = CharacterOptions.Default;
walking.RidePlatforms = true;
CharacterMove move = world.MoveCharacter(
    hero, new Vector3(0.1f, -0.2f, 0), walking);

Vector3 from = new Vector3(1, 2, 0), aim = Vector3.UnitX;
Hit ray = world.Raycast(from, aim);
Hit sweep = world.Cast(Body.Sphere(0.5f).At(from), aim);
world.AddProjectile(new Projectile(from, 20 * aim) { Bounces = 8 });
world.StepProjectiles(1f / 60);
