using System.Numerics;

namespace Igra.Tests
{
    internal static class MotionTests
    {
        private static readonly Vector3 Gravity = new Vector3(0, -10, 0);

        [Test]
        public static void BallisticsGiveTheKnownAnswersWithoutGarbage()
        {
            Aim aim = default;
            Assert.NoGarbage(() => aim = Ballistics.Aim(new ShotQuery(Vector3.Zero, 25, new Vector3(40, 10, 0), gravity: Gravity)));
            Assert.Near(new Vector3(20, 15, 0), aim.Velocity);
            Assert.Near(4.123106f, aim.HighTime);
            var (launch, points) = (new Launch(Vector3.Zero, new Vector3(4, 3, 0), Gravity, 8), new Vector3[5]);
            Trajectory trajectory = Ballistics.Trajectory(launch);
            Ballistics.Arc(launch, trajectory.Time, points);
            Assert.Near(new Vector3(1.6f, 6.4f, 0.45f), new Vector3(trajectory.Time, trajectory.Range, trajectory.ApexHeight));
            Assert.Near(new Vector3(6.4f, -8, 0), points[4]);
        }

        [Test]
        public static void EverythingHasA2DForm()
        {
            var gravity = new Vector2(0, -10);
            Aim2D aim = Ballistics.Aim(new ShotQuery2D(Vector2.Zero, 25, new Vector2(40, 10), gravity: gravity));
            Assert.Equal((new Vector2(20, 15), 2f), (aim.Velocity, aim.Time));
            Assert.Near(4.123106f, aim.HighTime);
            var (launch, points) = (new Launch2D(Vector2.Zero, new Vector2(4, 3), gravity, 8), new Vector2[3]);
            Trajectory2D trajectory = Ballistics.Trajectory(launch);
            Assert.Near(new Vector3(6.4f, -8, 0.45f), new Vector3(trajectory.Landing, trajectory.Apex.Y));
            Ballistics.Arc(launch, 2, points);
            Assert.Equal((new Vector2(4, -2), new Vector2(8, -14)), (points[1], points[2]));

            var (positions, velocities) = (new Vector2[2], new Vector2[2]);
            Particles.Step(positions, velocities, 2, gravity, impulses: new[] { Vector2.Zero, Vector2.UnitX * 2 });
            Assert.Equal((new Vector2(0, -20), new Vector2(4, -20)), (positions[0], positions[1]));
            Assert.NoGarbage(() => Particles.Step(positions, velocities, 0.01f, gravity, 1));
            Assert.Throws<System.ArgumentException>("overlap", () => Particles.Step(positions, positions, 1, gravity));
            var impact = new Impact2D { VelocityA = Vector2.UnitY * 4, MassA = 1, MassB = 3, Normal = Vector2.UnitY, Restitution = 1 };
            Assert.Equal(Outcome.Found, Particles.Collide(ref impact));
            Assert.Equal((-2f, 2f), (impact.VelocityA.Y, impact.VelocityB.Y));

            var (falling, walking) = (ProjectileOptions.Default, CharacterOptions.Default);
            Assert.Equal((new Vector2(0, -9.81f), Vector2.UnitY), (falling.Gravity2D, walking.Up2D));
            (falling.Gravity2D, walking.Up2D) = (gravity, Vector2.UnitX);
            Assert.Equal((Gravity, Vector3.UnitX), (falling.Gravity, walking.Up));
        }

        [Test]
        public static void ParticlesStepAndCollide()
        {
            var (positions, velocities) = (new Vector3[1], new Vector3[1]);
            Particles.Step(positions, velocities, 2, Gravity, impulses: new[] { Vector3.UnitX * 8 }, masses: new[] { 4f });
            Assert.Near(new Vector3(4, -20, 0), positions[0]);
            Assert.NoGarbage(() => Particles.Step(positions, velocities, 0.01f, Gravity, 1));
            var impact = new Impact { VelocityA = Vector3.UnitX * 4, MassA = 1, MassB = 3, Normal = Vector3.UnitX, Restitution = 1 };
            Assert.Equal(Outcome.Found, Particles.Collide(ref impact));
            Assert.Equal((-2f, 2f), (impact.VelocityA.X, impact.VelocityB.X));
        }
    }
}
