#nullable enable
#if IGRA_ANIMATION
using System;
using UnityEngine;

namespace Igra.Components
{
    /// <summary>
    /// Feeds the Animator on its object from the Path Agent on or above it. With root motion, the crowd chooses the way
    /// and the animation sets the pace, so that feet do not slide.
    /// </summary>
    [AddComponentMenu("Igra/Agent Animator"), RequireComponent(typeof(Animator)), DisallowMultipleComponent]
    [Manual("unity-navigation")]
    [DefaultExecutionOrder(450)]
    public sealed class AgentAnimator : MonoBehaviour
    {
        private const float LeastSpeed = 0.05f;

        [Tooltip("Let the animation move the agent. Give the agent the speed of the fastest clip.")]
        public bool rootMotion;

        [Tooltip("A float for units a second. A parameter that the controller lacks is left out.")]
        public string speed = "Speed";

        [Tooltip("Floats for the velocity to its right and ahead, in units a second. In 2D, they are along x and y.")]
        public string velocityX = "VelocityX", velocityY = "VelocityY";

        [Tooltip("A bool that is set while it moves.")]
        public string isMoving = "IsMoving";

        [Tooltip("A bool that is set while it is on a link.")]
        public string isOnLink = "IsOnLink";

        [Min(0), Tooltip("The seconds over which the floats are smoothed.")]
        public float dampTime = 0.1f;

        private Animator animator = null!;
        private PathAgent? agent;
        private bool hasTakenOver;
        [NonSerialized] private (RuntimeAnimatorController?, string, string, string, string, string) bound;
        [NonSerialized] private (int? Speed, int? X, int? Y, int? IsMoving, int? IsOnLink) ids;

        /// <summary>Completes the agent's link. An animation event at the end of a jump can call this.</summary>
        public void CompleteOffMeshLink()
        {
            if (agent != null) agent.CompleteOffMeshLink();
        }

        private void OnEnable()
        {
            (animator, agent) = (GetComponent<Animator>(), GetComponentInParent<PathAgent>(true));
            if (agent == null) Debug.LogError($"\"{name}\" needs a Path Agent on or above it.", this);
        }

        private void OnDisable() => TakeOver(false);

        private void TakeOver(bool takes)
        {
            if (agent != null && takes != hasTakenOver) agent.updatePosition = !takes;
            hasTakenOver = takes;
        }

        private void Update()
        {
            // Without clips to move it, the agent must move itself.
            bool isAnimated = animator.isActiveAndEnabled && animator.runtimeAnimatorController != null;
            TakeOver(rootMotion && isAnimated);
            if (agent == null || !isAnimated) return;
            Bind();
            bool is2D = agent.crowd != null && agent.crowd.Plane == GridPlane.XY;
            Vector3 local = is2D ? agent.Velocity : agent.transform.InverseTransformDirection(agent.Velocity);
            Set(ids.Speed, local.magnitude);
            Set(ids.X, local.x);
            Set(ids.Y, is2D ? local.y : local.z);
            if (ids.IsMoving is int moving) animator.SetBool(moving, local.magnitude > LeastSpeed);
            if (ids.IsOnLink is int onLink) animator.SetBool(onLink, agent.isOnOffMeshLink);
        }

        private void OnAnimatorMove()
        {
            if (agent == null || !hasTakenOver) return;
            Transform body = agent.transform;
            if (!agent.updateRotation) body.rotation *= animator.deltaRotation;
            if (agent.isOnOffMeshLink)
            {
                body.position = agent.autoTraverseOffMeshLink ? agent.nextPosition
                    : body.position + animator.deltaPosition;
                return;
            }
            // A Warp, or the end of a link, has left the body far behind.
            if (agent.Record.placement == Placement.None || agent.Record.position == body.position)
                agent.nextPosition = body.position + Stride(agent.nextPosition - body.position);
            body.position = agent.nextPosition;
        }

        /// <summary>`lead` is how far the crowd has moved the agent since the body last caught up.</summary>
        private Vector3 Stride(Vector3 lead)
        {
            // One that stands goes wherever its clip takes it, as in a lunge.
            if (agent!.Velocity.magnitude <= LeastSpeed) return lead + animator.deltaPosition;
            float length = animator.deltaPosition.magnitude;
            // A blend tree may stand still at the low speed of the last few inches.
            if (agent.hasPath && agent.RemainingDistance < agent.stoppingDistance + agent.radius)
                length = lead.magnitude;
            return agent.Velocity.normalized * length;
        }

        private void Set(int? id, float value)
        {
            if (id is int known) animator.SetFloat(known, value, dampTime, Time.deltaTime);
        }

        private void Bind()
        {
            var wanted = (animator.runtimeAnimatorController, speed, velocityX, velocityY, isMoving, isOnLink);
            if (bound == wanted) return;
            bound = wanted;
            const AnimatorControllerParameterType Float = AnimatorControllerParameterType.Float,
                Bool = AnimatorControllerParameterType.Bool;
            ids = (Find(speed, Float), Find(velocityX, Float), Find(velocityY, Float), Find(isMoving, Bool),
                Find(isOnLink, Bool));
            if ((ids.Speed ?? ids.X ?? ids.Y ?? ids.IsMoving ?? ids.IsOnLink) == null)
                Debug.LogWarning($"The controller of \"{name}\" has none of its Agent Animator's parameters, such as " +
                    $"the float \"{speed}\".", this);
        }

        private int? Find(string parameter, AnimatorControllerParameterType type) =>
            Array.Find(animator.parameters, found => found.name == parameter && found.type == type)?.nameHash;
    }
}
#endif
