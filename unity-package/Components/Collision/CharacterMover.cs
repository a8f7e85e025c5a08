#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Events;

namespace Igra.Components
{
    /// <summary>Walks its object's convex collider through the world: along walls, and up slopes and steps.</summary>
    [AddComponentMenu("Igra/Character Mover"), Manual("unity")]
    public sealed class CharacterMover : MirroredObject
    {
        private const int MostTouches = 32;

        [Tooltip("Walk with WASD or the arrows and jump with Space, or by an Action Input. Turn this off to set Walk " +
            "from a script.")]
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

        [Tooltip("Turn about the up axis with the platform that it stands on.")]
        public bool turnWithGround = true;

        [Tooltip("The layers that block it.")]
        public LayerMask blockedBy = -1;

        [Tooltip("It has come down on the ground.")]
        public UnityEvent onLanded = new UnityEvent();

        [Tooltip("It has run into a wall, whose object is given.")]
        public UnityEvent<GameObject> onHitWall = new UnityEvent<GameObject>();

        private readonly List<CharacterTouch> touches = new List<CharacterTouch>(MostTouches);
        [NonSerialized] private int jumpsSeen;
        private Component? body;
        private Vector3 carried;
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

        /// <summary>Whether its last move ended on ground that is too steep to stand on.</summary>
        public bool IsOnSteep { get; private set; }

        /// <summary>How fast its platform carried it in the world's last step.</summary>
        public Vector3 GroundVelocity { get; private set; }

        /// <summary>What its last move touched. The world's ColliderOf gives the colliders.</summary>
        public IReadOnlyList<CharacterTouch> Touches => touches;

        internal TableRow Row { get; } = new TableRow();

        private CharacterOptions Options
        {
            get
            {
                CharacterOptions options = CharacterOptions.Default;
                (options.Up, options.MaxSlope, options.Layers) =
                    (Up, slopeLimit * Mathf.Deg2Rad, (uint)blockedBy.value);
                (options.StepHeight, options.SnapDistance, options.Skin) = (stepOffset, stepOffset, skinWidth);
                options.RidePlatforms = true;
                return options;
            }
        }

        private Vector3 Up => useGravity ? -World.Flat(World.gravity).normalized : Vector3.zero;

        /// <summary>Leaves the ground at a speed. False if it is in the air.</summary>
        public bool Jump(float upwardSpeed)
        {
            if (IsGrounded) rise = upwardSpeed;
            return IsGrounded;
        }

        /// <summary>
        /// Takes its collider's new size and centre if there is room, as for standing up. If not, put the old ones
        /// back.
        /// </summary>
        public bool TryReshape() => World.Mirror.TryReshape(CatchUp(), Options);

        /// <summary>Moves now, as CharacterController.Move does.</summary>
        public CharacterMove Move(Vector3 motion)
        {
            CharacterMove move = World.World.MoveCharacter(CatchUp().Id, World.Flat(motion), Options);
            // A 2D character keeps its depth.
            transform.position = World.Flat(move.Position) + (transform.position - World.Flat(transform.position));
            World.Mirror.NoteMoved(body!);
            World.World.GetCharacterTouches(touches);
            NoteRide();

            bool landed = move.IsGrounded && !IsGrounded;
            MirroredCollider? struck = move.Wall != wall ? World.Mirror.Find(move.Wall) : null;
            (IsGrounded, IsOnSteep, wall) = (move.IsGrounded, move.IsOnSteep, move.Wall);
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
            rise -= pull;
            Move((Walk + Up * (rise + pull / 2)) * seconds);
            (GroundVelocity, carried) = (carried / seconds, Vector3.zero);
        }

        private protected override void KeepState(RollbackState state)
        {
            base.KeepState(state);
            (Walk, GroundVelocity, carried, rise) = state.Field((Walk, GroundVelocity, carried, rise));
            (IsGrounded, IsOnSteep, wall) = state.Field((IsGrounded, IsOnSteep, wall));
            state.Items(touches);
        }

        protected override void OnEnable()
        {
            body = Colliders.On(this, is2D: false) ?? Colliders.On(this, is2D: true);
#if IGRA_PHYSICS
            if (body == null)
            {
                CapsuleCollider capsule = gameObject.AddComponent<CapsuleCollider>();
                (capsule.height, body) = (2, capsule);
            }
#endif
            if (body == null) throw new InvalidOperationException($"\"{name}\" needs a collider to walk with.");
            moves = true;
            base.OnEnable();
            World.Movers.Add(this);
        }

        protected override void OnDisable()
        {
            base.OnDisable();
            if (world != null) world.Leave(this);
        }

        private MirroredCollider CatchUp()
        {
            World.Poses.Settle();
            Enter(World.Mirror);
            return World.Mirror.Add(body!, watch: true);
        }

        private void NoteRide()
        {
            foreach (CharacterTouch touch in touches)
            {
                Quaternion turn = touch.Turn;
                float twist = Vector3.Dot(new Vector3(turn.x, turn.y, turn.z), Up);
                if (twist == 0 && touch.Carried.Equals(Vector3.zero)) continue;
                carried += touch.Carried;
                float degrees = 2 * Mathf.Atan2(twist, turn.w) * Mathf.Rad2Deg;
                if (turnWithGround && twist != 0)
                    transform.rotation = Quaternion.AngleAxis(degrees, Up) * transform.rotation;
                return;
            }
        }

        private void Steer(GuiInput input)
        {
            Vector2 keys = Vector2.ClampMagnitude(input.Direction, 1) * speed;
            if (!World.is2D) Walk = new Vector3(keys.x, 0, keys.y);
            else Walk = useGravity ? new Vector2(input.Direction.x * speed, 0) : keys;
            if (input.TimesPressed(KeyCode.Space) > jumpsSeen) Jump(jumpSpeed);
            jumpsSeen = input.TimesPressed(KeyCode.Space);
        }

        private void OnDrawGizmosSelected()
        {
            Gizmos.color = IsGrounded ? Color.green : Color.red;
            Gizmos.DrawLine(transform.position, transform.position + Walk);
        }
    }
}
