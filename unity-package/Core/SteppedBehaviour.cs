#nullable enable
using System;
using Unity.Profiling;
using UnityEngine;

namespace Igra.Components
{
    /// <summary>A component that drives its whole batch from one update, or from <see cref="Step"/>.</summary>
    public abstract class SteppedBehaviour : IgraBehaviour
    {
        [Tooltip("Advance only when a script calls Step, as a lockstep game does. Drawing carries on every frame.")]
        public bool manualStep;

        [Tooltip("Step in FixedUpdate, unless stepping is manual, and draw between the last two steps.")]
        public bool fixedStep;

        private readonly ProfilerMarker marker;
        private double steppedAt;
        private float stepSeconds;

        /// <summary>Names the profiler's marker after the component.</summary>
        protected SteppedBehaviour() => marker = new ProfilerMarker($"Igra.{GetType().Name}.Step");

        /// <summary>How far drawing is from the step before the last, 0, to the last, 1.</summary>
        protected float Blend =>
            fixedStep && stepSeconds > 0 ? Mathf.Clamp01((float)(Time.timeAsDouble - steppedAt) / stepSeconds) : 1;

        /// <summary>Advances by a time in seconds.</summary>
        public void Step(float seconds)
        {
            BeginStep(seconds);
            using (marker.Auto()) Advance(seconds);
        }

        internal void BeginStep(float seconds)
        {
            if (!(seconds >= 0) || float.IsInfinity(seconds))
                throw new ArgumentOutOfRangeException(nameof(seconds), seconds, "Must be finite, and not negative.");
            Prepare();
            CompleteJobs();
            // What steps in each frame goes by what is drawn in it.
            if (fixedStep) TransformBatch.SettleAll();
            (steppedAt, stepSeconds) = (Time.timeAsDouble, seconds);
        }

        /// <summary>The step that Unity's loop asks for.</summary>
        internal virtual void StepByItself(float seconds) => Step(seconds);

        /// <summary>The work of one step. The time is 0 while the game is paused.</summary>
        protected abstract void Advance(float seconds);

        /// <summary>Runs every frame, after any step.</summary>
        protected virtual void Draw()
        {
        }

        /// <summary>Steps, unless that is manual or fixed, and draws.</summary>
        protected virtual void Update()
        {
            if (!fixedStep) Tick();
            if (IsReady) Draw();
        }

        private void FixedUpdate()
        {
            if (fixedStep) Tick();
        }

        private void Tick()
        {
            if (IsReady && !manualStep && Application.IsPlaying(gameObject) && !SceneRollback.Drives(this))
                StepByItself(Time.deltaTime);
        }
    }
}
