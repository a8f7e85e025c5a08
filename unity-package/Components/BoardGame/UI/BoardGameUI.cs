#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.UI;

namespace Igra.Components
{
    /// <summary>
    /// Shows a Board Game on a Canvas, with a copy of a prefab for each cell, and plays the cells that are chosen.
    /// </summary>
    [AddComponentMenu("Igra/Board Game UI"), Manual("unity-gameplay")]
    public sealed class BoardGameUI : IgraBehaviour
    {
        [Tooltip("Empty uses the one on or above this object.")]
        public BoardGame? board;

        [Tooltip("Copied for each cell.")]
        public BoardCellUI cellPrefab = null!;

        [Tooltip("Takes the cells.")]
        public RectTransform cells = null!;

        [Tooltip("Empty draws a cross and a ring on small boards, and otherwise stones.")]
        public Sprite? firstMark, secondMark;

        [Tooltip("Tints the player's mark.")]
        public Color firstColor = new Color(0.3f, 0.78f, 1), secondColor = new Color(1, 0.45f, 0.42f);

        [Tooltip("What the status says.")]
        public BoardCaptions captions = new BoardCaptions();

        [Tooltip("A Text or a TextMeshPro text. This, and the controls below, may be empty.")]
        public Graphic? status;

        [Tooltip("From 0 to 1. It is hidden without an opponent.")]
        public Slider? difficulty;

        [Tooltip("Takes moves back, or clears the board.")]
        public Button? undoButton, newGameButton;

        [Tooltip("Select the middle cell whenever nothing is selected, so that a gamepad has somewhere to start.")]
        public bool takeFocus = true;

        private readonly List<BoardCellUI> made = new List<BoardCellUI>();
        private BoardMarks? marks;
        private int columns, pointed;

        /// <summary>The view of each cell.</summary>
        public IReadOnlyList<BoardCellUI> Cells => made;

        internal void Point(int cell, bool isPointedAt)
        {
            if (isPointedAt || pointed == cell) pointed = isPointedAt ? cell : -1;
        }

        protected override void Create()
        {
            if (board == null) board = GetComponentInParent<BoardGame>();
            if (board == null || cellPrefab == null || cells == null)
                throw new InvalidOperationException($"\"{name}\" needs its Board, its Cell Prefab and its Cells set.");
            (marks, columns, pointed) = (Own(new BoardMarks(board)), board.Game.Width, -1);
            for (int i = 0, rows = board.Game.Height; i < columns * rows; i++)
            {
                BoardCellUI cell = Instantiate(cellPrefab, cells, false);
                Own(cell.gameObject);
                cell.Bind(this, i);
                Ui.PlaceInGrid(cell, i % columns, i / columns, columns, rows);
                // The top row is drawn first, so that a falling stone passes in front of it.
                cell.transform.SetAsFirstSibling();
                made.Add(cell);
            }
            if (undoButton != null) undoButton.onClick.AddListener(Undo);
            if (newGameButton != null) newGameButton.onClick.AddListener(NewGame);
            if (difficulty != null) difficulty.onValueChanged.AddListener(SetDifficulty);
        }

        protected override void Release()
        {
            made.Clear();
            if (undoButton != null) undoButton.onClick.RemoveListener(Undo);
            if (newGameButton != null) newGameButton.onClick.RemoveListener(NewGame);
            if (difficulty != null) difficulty.onValueChanged.RemoveListener(SetDifficulty);
        }

        private void Undo() => board!.Undo();

        private void NewGame() => board!.NewGame();

        private void SetDifficulty(float value)
        {
            if (board!.Opponent is ComputerOpponent rival) rival.difficulty = value;
        }

        private void Start() => Ui.RequireEventSystem();

        private void LateUpdate()
        {
            if (!IsReady || board == null) return;
            if (board.Game.Width != columns || columns * board.Game.Height != made.Count) Rebuild();
            for (int i = 0; i < made.Count; i++)
            {
                (int player, float alpha, float scale, float rise) = marks!.In(i, pointed);
                Sprite? own = player == 0 ? firstMark : secondMark;
                made[i].Show(player == BoardGame.Nobody ? null : own != null ? own : marks.SpriteOf(player),
                    Panels.Faded(player == 0 ? firstColor : secondColor, alpha), scale, rise, board.IsInWinningLine(i));
            }
            Ui.Write(status, captions.Of(board));
            Ui.Show(difficulty, board.Opponent != null);
            if (difficulty != null && board.Opponent is ComputerOpponent rival)
                difficulty.SetValueWithoutNotify(rival.difficulty);
            if (takeFocus) Ui.OfferFocus(made[board.Game.Height / 2 * columns + columns / 2].gameObject);
        }
    }
}
