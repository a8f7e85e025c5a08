#nullable enable
using System;
using UnityEngine;
using UnityEngine.Events;

namespace Igra.Components
{
    /// <summary>Walks its object's convex collider through the world: along walls, and up slopes and steps.</summary>
    [AddComponentMenu("Igra/Character Mover")]
    public sealed class CharacterMover : MirroredObject
    {
        [Tooltip("Walk with WASD or the arrows, and jump with Space. Turn this off to set Walk from a script.")]
        public bool steerWithKeys = true;

        [Min(0), Tooltip("For the keys, in units a second.")]
        public float speed = 5;

        [Min(0), Tooltip("For the keys, in units a second.")]
        public float jumpSpeed = 6;

        [Tooltip("Turn this off for a top-down game, where everything is a wall.")]
        public bool useGravity = true;

        [Range(0, 89), Tooltip("The steepest ground that it can climb, in degrees.")]
        public float slopeLimit = 45;

        [Min(0), Tooltip("The highest step that it climbs without a jump.")]
        public float stepOffset = 0.3f;

        [Min(0.001f), Tooltip("The gap that it keeps from surfaces.")]
        public float skinWidth = 0.01f;

        [Tooltip("The layers that block it.")]
        public LayerMask blockedBy = -1;

        [Tooltip("It has come down on the ground.")]
        public UnityEvent onLanded = new UnityEvent();

        [Tooltip("It has run into a wall, whose object is given.")]
        public UnityEvent<GameObject> onHitWall = new UnityEvent<GameObject>();

        private Component? body;
        private Transform? ground;
        private Vector3 groundPosition;
        private float rise;
        private int wall = IgraLibrary.NoId;

        /// <summary>It has come down on the ground.</summary>
        public event Action? Landed;

        /// <summary>It has run into a wall, whose object is given.</summary>
        public event Action<GameObject>? HitWall;

        /// <summary>The velocity that it keeps to at each of the world's steps, before gravity.</summary>
        public Vector3 Walk { get; set; }

        /// <summary>Whether it stood on ground after its last move.</summary>
        public bool IsGrounded { get; private set; }

        private Vector3 Up => useGravity ? -World.Flat(World.gravity).normalized : Vector3.zero;

        /// <summary>Leaves the ground at a speed. False if it is in the air.</summary>
        public bool Jump(float upwardSpeed)
        {
            if (IsGrounded) rise = upwardSpeed;
            return IsGrounded;
        }

        /// <summary>Moves now, as CharacterController.Move does.</summary>
        public CharacterMove Move(Vector3 motion)
        {
            Enter(World.Mirror);
            CharacterOptions options = CharacterOptions.Default;
            (options.Up, options.MaxSlope, options.Layers) = (Up, slopeLimit * Mathf.Deg2Rad, (uint)blockedBy.value);
            (options.StepHeight, options.SnapDistance, options.Skin) = (stepOffset, stepOffset, skinWidth);
            CharacterMove move =
                World.World.MoveCharacter(World.Mirror.Add(body!, watch: true).Id, World.Flat(motion), options);
            // A 2D character keeps its depth.
            transform.position = World.Flat(move.Position) + (transform.position - World.Flat(transform.position));
            World.Mirror.NoteMoved(body!);

            bool landed = move.IsGrounded && !IsGrounded;
            MirroredCollider? struck = move.Wall != wall ? World.Mirror.Find(move.Wall) : null;
            (IsGrounded, wall) = (move.IsGrounded, move.Wall);
            ground = World.ColliderOf(move.Ground) is Component under && under != null ? under.transform : null;
            if (ground != null) groundPosition = ground.position;
            if (rise > 0 ? move.HitCeiling : move.IsGrounded) rise = 0;
            if (landed)
            {
                Landed?.Invoke();
                onLanded.Invoke();
            }
            if (struck != null)
            {
                HitWall?.Invoke(struck.Owner);
                onHitWall.Invoke(struck.Owner);
            }
            return move;
        }

        internal void Advance(float seconds)
        {
            if (steerWithKeys) Steer(GuiInput.On(gameObject));
            float pull = useGravity ? World.Flat(World.gravity).magnitude * seconds : 0;
            Vector3 ride = ground != null ? ground.position - groundPosition : Vector3.zero;
            // A move that rises leaves the ground, so a lift carries the transform instead.
            Vector3 lift = Up * Vector3.Dot(ride, Up);
            transform.position += lift;
            rise -= pull;
            Move((Walk + Up * (rise + pull / 2)) * seconds + ride - lift);
        }

        protected override void OnEnable()
        {
            body = TryGetComponent(out Collider solid) ? solid : TryGetComponent(out Collider2D flat) ? flat
                : (Component?)null;
            if (body == null)
            {
                CapsuleCollider capsule = gameObject.AddComponent<CapsuleCollider>();
                (capsule.height, body) = (2, capsule);
            }
            (moves, ground) = (true, null);
            base.OnEnable();
            World.Movers.Add(this);
        }

        protected override void OnDisable()
        {
            base.OnDisable();
            if (world != null) world.Movers.Remove(this);
        }

        private void Steer(GuiInput input)
        {
            Vector2 keys = input.Direction.normalized * speed;
            if (!World.is2D) Walk = new Vector3(keys.x, 0, keys.y);
            else Walk = useGravity ? new Vector2(input.Direction.x * speed, 0) : keys;
            if (input.WasPressed(KeyCode.Space)) Jump(jumpSpeed);
        }

        private void OnDrawGizmosSelected()
        {
            Gizmos.color = IsGrounded ? Color.green : Color.red;
            Gizmos.DrawLine(transform.position, transform.position + Walk);
        }
    }
}
