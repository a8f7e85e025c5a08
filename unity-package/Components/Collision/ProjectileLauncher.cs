#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Events;

namespace Igra.Components
{
    /// <summary>
    /// Fires balls that no speed takes through a wall, and shows their arc. They have no GameObjects.
    /// </summary>
    [AddComponentMenu("Igra/Projectile Launcher"), Manual("unity")]
    public sealed class ProjectileLauncher : MonoBehaviour, IRollbackState
    {
        private const int ArcPoints = 48;

        [Tooltip("Empty uses the scene's, which is added if there is none.")]
        public SceneWorld? world;

        [Tooltip("What to lob at. Empty, or out of reach, fires along this object's forward; in 2D, its right.")]
        public Transform? target;

        [Tooltip("Take the higher of the two arcs to the target.")]
        public bool highArc;

        [Min(0), Tooltip("Zero fires only when a script calls Fire.")]
        public float shotsPerSecond = 2;

        [Min(0.01f), Tooltip("In units a second.")]
        public float speed = 12;

        [Min(0), Tooltip("Of each ball.")]
        public float radius = 0.15f;

        [Min(-1), Tooltip("How many hits a ball survives: 0 for a bullet, -1 for no limit.")]
        public int bounces = 3;

        [Range(0, 1), Tooltip("The share of its speed into a surface that a ball leaves with.")]
        public float bounciness = 0.6f;

        [Min(0), Tooltip("Slows bounces and slides.")]
        public float friction = 0.3f;

        [Min(0), Tooltip("The share of the world's gravity that a ball feels.")]
        public float gravityScale = 1;

        [Min(0.01f), Tooltip("The seconds until a ball vanishes.")]
        public float lifetime = 5;

        [Tooltip("The layers that a ball hits. It passes through the nearest collider on or above this object.")]
        public LayerMask hits = -1;

        [Tooltip("Draw the arc up to its first hit.")]
        public bool showArc = true;

        [Tooltip("One unit across. Empty draws spheres.")]
        public Mesh? mesh;

        [Tooltip("Of the balls and the arc.")]
        public Color color = new Color(1, 0.6f, 0.2f);

        [Tooltip("A ball has hit something.")]
        public UnityEvent<SceneHit> onHit = new UnityEvent<SceneHit>();

        private readonly List<Vector3> arc = new List<Vector3>();
        private readonly InstanceList dots = new InstanceList();
        private Component? shooter;
        private SceneWorld? numberedBy;
        private int number;
        private float readiness;

        /// <summary>A ball has hit something.</summary>
        public event Action<SceneHit>? Hit;

        /// <summary>The world that it fires into. Without one, it takes the scene's 3D or 2D world.</summary>
        public SceneWorld World => world != null ? world : world = Hierarchy.Find<SceneWorld>(this)
            ?? SceneWorld.For(this, Colliders.In(Hierarchy.SceneOf(this), is2D: true).Count > 0);

        /// <summary>How many of its balls were in flight at the last step.</summary>
        public int InFlight => Balls.Count;

        /// <summary>The velocity that the next ball will leave with.</summary>
        public Vector3 Velocity
        {
            get
            {
                Aim aim = target == null ? default
                    : Ballistics.Aim(new ShotQuery(Muzzle, speed, World.Flat(target.position), gravity: Gravity));
                if (aim.Found) return highArc ? aim.HighVelocity : aim.Velocity;
                return World.Flat(World.is2D ? transform.right : transform.forward) * speed;
            }
        }

        internal InstanceList Balls { get; } = new InstanceList();

        /// <summary>
        /// No other launcher of its world has had it. Its top half keeps it apart from a game's own user values.
        /// </summary>
        internal ulong Number
        {
            get
            {
                if (numberedBy != World) (numberedBy, number) = (World, World.NumberLauncher());
                return 0x49475241UL << 32 | (uint)number;
            }
        }

        private Vector3 Muzzle => World.Flat(transform.position);
        private Vector3 Gravity => World.Flat(World.gravity) * gravityScale;
        private int Shooter => shooter != null ? World.IdOf(shooter) : IgraLibrary.NoId;

        /// <summary>Fires one ball.</summary>
        public void Fire() => Fire(Velocity);

        /// <summary>Fires one ball at a velocity, and returns its id in the world.</summary>
        public int Fire(Vector3 velocity) => Release(new Projectile(Muzzle, World.Flat(velocity))
        {
            Radius = radius,
            Bounces = bounces,
            Restitution = bounciness,
            Friction = friction,
            GravityScale = gravityScale,
            Lifetime = lifetime,
            Layers = (uint)hits.value,
        });

        /// <summary>Replaces the list with points along the next ball's way. True if it ends at a hit.</summary>
        public bool GetArc(List<Vector3> points, out SceneHit hit)
        {
            Span<Vector3> free = stackalloc Vector3[ArcPoints];
            // Long enough for a steep shot to come down well below the muzzle.
            Ballistics.Arc(new Launch(Muzzle, Velocity, Gravity), Mathf.Min(lifetime, 3 * speed / Gravity.magnitude),
                free);
            points.Clear();
            points.Add(free[0]);
            hit = default;
            for (int i = 1; i < ArcPoints; i++)
            {
                Vector3 chord = free[i] - free[i - 1];
                Body ball = Body.Sphere(radius).At(free[i - 1]);
                bool ends = World.Describe(World.Reading.World.Cast(ball, chord, chord.magnitude,
                    (uint)hits.value, Shooter), out hit);
                points.Add(ends ? free[i - 1] + chord.normalized * hit.distance : free[i]);
                if (ends) return true;
            }
            return false;
        }

        void IRollbackState.KeepState(RollbackState state) =>
            (numberedBy, number, readiness) = state.Field((numberedBy, number, readiness));

        internal void Advance(float seconds)
        {
            for (readiness += shotsPerSecond * seconds; readiness >= 1; readiness--) Fire();
        }

        internal int Release(Projectile ball)
        {
            (ball.User, ball.Ignore) = (Number, Shooter);
            return World.World.AddProjectile(ball);
        }

        internal void Raise(SceneHit hit)
        {
            Hit?.Invoke(hit);
            onHit.Invoke(hit);
        }

        internal void Draw()
        {
            Balls.Draw(mesh != null ? mesh : Art.MeshOf(Shape.Sphere), Art.MaterialOf(color, this), gameObject.layer);
            if (!showArc) return;
            bool ends = GetArc(arc, out _);
            dots.Clear();
            for (int i = 0; i < arc.Count; i++) dots.Add(arc[i], ends && i == arc.Count - 1 ? 0.4f : 0.12f);
            dots.Draw(Art.MeshOf(Shape.Diamond), Art.MaterialOf(color, this), gameObject.layer);
        }

        private void OnEnable()
        {
            shooter = null;
            for (Transform? at = transform; at != null && shooter == null; at = at.parent)
                shooter = Colliders.On(at, World.is2D);
            World.Launchers.Add(this);
        }

        private void OnDisable()
        {
            if (world != null) world.Launchers.Remove(this);
        }

        private void OnDrawGizmosSelected()
        {
            Gizmos.color = color;
            Gizmos.DrawWireSphere(transform.position, radius);
            Gizmos.DrawLine(transform.position,
                target != null ? target.position : transform.position + transform.forward);
        }
    }
}
