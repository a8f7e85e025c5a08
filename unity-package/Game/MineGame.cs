#nullable enable
using System;
using UnityEngine;

namespace Igra.Components.DeepMine
{
    /// <summary>What the player is doing. In a challenge, they play XO for a turret while the dungeon waits.</summary>
    public enum MineStage { Puzzle, Dungeon, Challenge, Over }

    /// <summary>The rules of Deep Mine, which connect the components in its scene.</summary>
    [DefaultExecutionOrder(100)]
    public sealed partial class MineGame : SteppedBehaviour
    {
        private const float MessageSeconds = 3;

        private static readonly Vector3 CameraOffset = new Vector3(0, 19, -10);

        [Tooltip("The same seed gives the same puzzles and dungeons. With 0, each game gets a new one.")]
        public int seed;

        [Tooltip("The game's balance.")]
        public MineRules rules = new MineRules();

        [Tooltip("Earns turrets.")]
        public Match3Game puzzle = null!;

        [Tooltip("Each dungeon's level.")]
        public MazeLevel maze = null!;

        [Tooltip("Holds the turrets and the kits.")]
        public InventoryHolder bag = null!;

        [Tooltip("The XO that a build kit starts.")]
        public BoardGame challenge = null!;

        [Tooltip("What the camera looks at behind the puzzle.")]
        public Transform backdrop = null!;

        [NonSerialized] private Vector3? dropPoint;
        private Models? models;
        private int runSeed, turretsOwed;
        private long banked;
        private float energy;

        /// <summary>What the player is doing.</summary>
        public MineStage Stage { get; private set; }

        /// <summary>Whether the help screen is up, which pauses the game.</summary>
        public bool ShowsHelp { get; set; } = true;

        /// <summary>Which dungeon this is, or comes next, from 1.</summary>
        public int Depth { get; private set; }

        /// <summary>The dungeon, or null during the puzzle.</summary>
        public Dungeon? Dungeon { get; private set; }

        /// <summary>The points of this game.</summary>
        public long Score => banked + (Stage == MineStage.Puzzle ? puzzle.Animation.Score : 0);

        /// <summary>What the rover has left. It carries over from dungeon to dungeon.</summary>
        public float Energy => Dungeon?.Rover.Health ?? energy;

        /// <summary>The turrets that this round of the puzzle has earned.</summary>
        public int TurretsEarned { get; private set; }

        internal string Message { get; private set; } = "";
        internal float MessageLeft { get; private set; }
        private int StageSeed => unchecked(runSeed + 7919 * Depth) | 1 << 30;
        private Vector3 TurretSite => dropPoint ?? Dungeon!.Rover.transform.position;

        /// <summary>Starts a new game. The save file stays as it is.</summary>
        public void Restart()
        {
            Prepare();
            (runSeed, Depth, banked, energy, turretsOwed) = (seed != 0 ? seed : Guid.NewGuid().GetHashCode(), 1, 0, rules.energy, 0);
            bag.Rebuild();
            StartPuzzle();
        }

        /// <summary>Moves on from a finished puzzle or challenge.</summary>
        public void Proceed()
        {
            if (Stage == MineStage.Challenge && challenge.Game.IsOver) Stage = MineStage.Dungeon;
            if (Stage != MineStage.Puzzle || !puzzle.IsOver) return;
            CountTurrets();
            (banked, Stage) = (Score, MineStage.Dungeon);
            BuildDungeon();
            Say("Collect every mineral!");
        }

        internal void Say(string message) => (Message, MessageLeft) = (message, MessageSeconds + message.Length / 30f);

        internal void Award(int points) => banked += points;

        internal bool PickUp(MineItem kit)
        {
            bool fits = bag.Add((int)kit).IsComplete;
            Say(!fits ? "Your bag is full" : kit == MineItem.RepairKit ? "Found a repair kit" : "Found a build kit");
            return fits;
        }

        protected override void Create()
        {
            models = Own(new Models());
            bag.CanUse = CanUse;
            bag.Used += Apply;
            bag.GetComponent<InventoryGrid>().DraggedOut += UseWherePointed;
            challenge.Ended += Judge;
            foreach (PanelBehaviour view in Hierarchy.All<PanelBehaviour>(gameObject.scene)) view.Prepare();
            challenge.Prepare();
            Restart();
        }

        protected override void Release()
        {
            bag.Used -= Apply;
            if (bag != null) bag.GetComponent<InventoryGrid>().DraggedOut -= UseWherePointed;
            challenge.Ended -= Judge;
            Dungeon = null;
        }

        protected override void Advance(float seconds)
        {
            GuiInput input = GuiInput.On(gameObject);
            if (input.WasPressed(KeyCode.H) || input.WasPressed(KeyCode.Escape)) ShowsHelp = !ShowsHelp;
            if (input.WasPressed(KeyCode.F5)) QuickSave();
            if (input.WasPressed(KeyCode.F9)) QuickLoad();
            MessageLeft = Mathf.Max(MessageLeft - seconds, 0);
            if (ShowsHelp) return;
            if (Stage == MineStage.Puzzle) CountTurrets();
            // A turret that is earned with a full bag arrives when there is room.
            if (turretsOwed > 0) turretsOwed = bag.Add((int)MineItem.Turret, turretsOwed).LeftOver;
            if (Stage != MineStage.Dungeon) return;
            Dungeon!.Step(seconds, input.Direction);
            if (Energy <= 0) Stage = MineStage.Over;
            else if (Dungeon.Collected == Dungeon.Minerals.Count) FinishDungeon();
        }

        /// <summary>Switches on the views of the stage, and aims the camera.</summary>
        protected override void Draw()
        {
            bool isPlaying = !ShowsHelp && Stage != MineStage.Over;
            puzzle.enabled = puzzle.GetComponent<Match3View>().enabled = isPlaying && Stage == MineStage.Puzzle;
            challenge.GetComponent<BoardGameView>().enabled = isPlaying && Stage == MineStage.Challenge;
            maze.GetComponent<MazeMinimap>().enabled = isPlaying && Stage == MineStage.Dungeon;
            bag.GetComponent<InventoryGrid>().enabled = isPlaying && Stage != MineStage.Challenge;
            Vector3 focus = Dungeon != null ? Dungeon.Rover.transform.position : backdrop.position;
            Camera.main.transform.SetPositionAndRotation(focus + CameraOffset, Quaternion.LookRotation(-CameraOffset));
        }

        private void StartPuzzle()
        {
            LeaveDungeon();
            (Stage, TurretsEarned, puzzle.seed) = (MineStage.Puzzle, 0, StageSeed);
            puzzle.NewGame();
        }

        private void CountTurrets()
        {
            for (; TurretsEarned < puzzle.Animation.Score / rules.pointsPerTurret; TurretsEarned++) turretsOwed++;
        }

        private void BuildDungeon()
        {
            Dungeon = Own(new Dungeon(this, models!, StageSeed));
            Dungeon.Rover.Damage(rules.energy - energy);
        }

        private void LeaveDungeon()
        {
            Drop(Dungeon);
            Dungeon = null;
        }

        private void FinishDungeon()
        {
            Award(rules.dungeonScore * Depth++);
            energy = Energy;
            StartPuzzle();
            Say("Dungeon cleared!");
        }

        private bool CanUse(ItemDefinition item)
        {
            string? refusal = Stage != MineStage.Dungeon ? "Keep it for the dungeon"
                : item.id == (int)MineItem.RepairKit && Energy >= rules.energy ? "Your energy is full"
                : item.id == (int)MineItem.Turret && !Dungeon!.HasRoomAt(TurretSite) ? "No room for a turret there" : null;
            if (refusal != null) Say(refusal);
            return refusal == null;
        }

        private void Apply(ItemDefinition item)
        {
            if (item.id == (int)MineItem.Turret) Dungeon!.PlaceTurret(TurretSite);
            if (item.id == (int)MineItem.RepairKit) Dungeon!.Rover.Damage(-rules.repair);
            if (item.id != (int)MineItem.BuildKit) return;
            challenge.NewGame();
            Stage = MineStage.Challenge;
        }

        private void UseWherePointed(int slot, int count)
        {
            // The grid has the mouse's event to itself, so the position comes from there.
            Vector2 mouse = PanelMouse.Position;
            Ray ray = Camera.main.ScreenPointToRay(new Vector2(mouse.x, Screen.height - mouse.y));
            if (!new Plane(Vector3.up, Vector3.zero).Raycast(ray, out float distance)) return;
            dropPoint = maze.CellToWorld(maze.WorldToCell(ray.GetPoint(distance)));
            bag.Use(slot);
            dropPoint = null;
        }

        private void Judge(int winner)
        {
            if (Stage == MineStage.Challenge && winner != challenge.Opponent!.player) turretsOwed++;
        }
    }
}
