#nullable enable
using System;
using UnityEngine;
using UnityEngine.Events;

namespace Igra.Components
{
    /// <summary>
    /// Moves whenever it is its player's turn, thinking a little in each frame. It plays the Board Game on its object, or
    /// a script there that implements <see cref="IGameRules"/>, or whatever is given to <c>Attach</c>.
    /// </summary>
    [AddComponentMenu("Igra/Computer Opponent"), Manual("unity-gameplay")]
    public sealed class ComputerOpponent : SteppedBehaviour
    {
        [Min(0), Tooltip("The player that it moves for. Player 0 starts.")]
        public int player = 1;

        [Range(0, 1), Tooltip("From a beginner to full strength.")]
        public float difficulty = 0.5f;

        [Min(0), Tooltip("The time that it may think in each frame. Less takes more frames, and gives the same move.")]
        public float millisecondsPerFrame = 2;

        [Min(1), Tooltip("With Manual Step, the positions that each step visits, so that all machines move at the same step.")]
        public int nodesPerStep = 5000;

        [Min(1), Tooltip("The positions that it visits for one move, at full strength.")]
        public int maxNodes = 200000;

        [Min(0), Tooltip("The least time that a move takes, in seconds, so that a person can follow the game.")]
        public float pause = 0.35f;

        [Tooltip("Alpha-beta suits most games. Monte Carlo needs scores only at the end.")]
        public SearchAlgorithm algorithm = SearchAlgorithm.AlphaBeta;

        [Tooltip("Varies its play. With 0, each game gets a new seed, unless stepping is manual.")]
        public int seed;

        [Tooltip("It has made this move.")]
        public UnityEvent<int> onMoved = new UnityEvent<int>();

        private Opponent? opponent;
        private Game? game;
        private IGameRules? rules;
        private float waited;
        private int freshSeed;
        private Decision decision;
        private (float, int, SearchAlgorithm, int) settings;

        /// <summary>It has made this move. Moves that it only tries raise nothing.</summary>
        public event Action<int>? Moved;

        /// <summary>Whether it is its turn.</summary>
        public bool IsThinking => (game != null && !game.IsDisposed ? game.Turn : rules?.Turn ?? Game.Over) == player;

        /// <summary>The search behind its last move, with that move's value and depth.</summary>
        public Decision LastDecision { get; private set; }

        /// <summary>Plays a built-in game from now on.</summary>
        public void Attach(Game builtIn) => Attach(builtIn, null);

        /// <summary>Plays your own game from now on.</summary>
        public void Attach(IGameRules own) => Attach(null, own);

        /// <summary>Forgets its thinking. Call this if the position changes during its turn.</summary>
        public void Restart()
        {
            Prepared(ref opponent).Restart();
            (waited, decision) = (0, default);
        }

        protected override void Create()
        {
            (opponent, settings, decision) = (Own(new Opponent()), default, default);
            if (game == null && rules == null) (rules, freshSeed) = (GetComponent<IGameRules>(), Environment.TickCount);
        }

        protected override void Advance(float seconds)
        {
            if (!IsThinking)
            {
                if (waited > 0 || decision.Nodes > 0) Restart();
                return;
            }
            if (seconds == 0 && !manualStep) return;
            waited += seconds;
            FollowSettings();
            if (!decision.IsDone) decision = Think(opponent!);
            if (!decision.IsDone || waited < pause) return;
            int move = (LastDecision = decision).Move;
            Restart();
            if (game != null) game.Play(move);
            else rules!.Play(move);
            Moved?.Invoke(move);
            onMoved.Invoke(move);
        }

        private void Attach(Game? builtIn, IGameRules? own)
        {
            Restart();
            (game, rules, freshSeed) = (builtIn, own, Environment.TickCount);
        }

        private Decision Think(Opponent search) => game != null
            ? manualStep ? search.Think(game, nodesPerStep) : search.ThinkFor(game, millisecondsPerFrame)
            : manualStep ? search.Think(rules!, nodesPerStep) : search.ThinkFor(rules!, millisecondsPerFrame);

        private void FollowSettings()
        {
            int chosenSeed = seed != 0 || manualStep ? seed : freshSeed;
            if (settings == (difficulty, maxNodes, algorithm, chosenSeed)) return;
            OpponentOptions options = OpponentOptions.Default;
            (options.Difficulty, options.MaxNodes, options.Algorithm, options.Seed) = (difficulty, maxNodes, algorithm, (uint)chosenSeed);
            (opponent!.Options, decision, settings) = (options, default, (difficulty, maxNodes, algorithm, chosenSeed));
        }
    }
}
