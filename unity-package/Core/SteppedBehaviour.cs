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

        private readonly ProfilerMarker marker;

        /// <summary>Names the profiler's marker after the component.</summary>
        protected SteppedBehaviour() => marker = new ProfilerMarker($"Igra.{GetType().Name}.Step");

        /// <summary>Advances by a time in seconds.</summary>
        public void Step(float seconds)
        {
            if (!(seconds >= 0) || float.IsInfinity(seconds))
                throw new ArgumentOutOfRangeException(nameof(seconds), seconds, "Must be finite, and not negative.");
            Prepare();
            using (marker.Auto()) Advance(seconds);
        }

        /// <summary>The work of one step. The time is 0 while the game is paused.</summary>
        protected abstract void Advance(float seconds);

        /// <summary>Runs every frame, after any step.</summary>
        protected virtual void Draw()
        {
        }

        /// <summary>Steps, unless that is manual, and draws.</summary>
        protected virtual void Update()
        {
            if (IsReady && !manualStep && Application.IsPlaying(gameObject)) Step(Time.deltaTime);
            if (IsReady) Draw();
        }
    }
}
