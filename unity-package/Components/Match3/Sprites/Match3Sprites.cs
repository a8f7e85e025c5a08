#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.EventSystems;
using UnityEngine.UI;

namespace Igra.Components
{
    /// <summary>
    /// Shows a Match-3 Game as sprites, centred on its object in the XY plane, with a unit for each cell. Drag a piece,
    /// choose two, or choose one and push the stick. Input comes through the Event System.
    /// </summary>
    [AddComponentMenu("Igra/Match-3 Sprites"), RequireComponent(typeof(Match3Game)),
        RequireComponent(typeof(Match3Raycaster))]
    [Manual("unity-gameplay")]
    public sealed class Match3Sprites : IgraBehaviour, IPointerDownHandler, IDragHandler, ISelectHandler, IMoveHandler,
        ISubmitHandler, ICancelHandler
    {
        [Tooltip("Copied for each cell.")]
        public Match3CellSprites cellPrefab = null!;

        [Tooltip("Copied for each piece. The game's settings have the sprite of each colour.")]
        public Match3PieceSprites piecePrefab = null!;

        [Tooltip("Copied for each flash of a piece that is cleared or set off. This, and all below, may be empty.")]
        public SpriteRenderer? flashPrefab;

        [Tooltip("Marks the gamepad's cell.")]
        public SpriteRenderer? cursor;

        [Tooltip("A Text or a TextMeshPro text.")]
        public Graphic? score, moves;

        [Tooltip("Shown at the end.")]
        public GameObject? whenWon, whenLost;

        [Tooltip("At the end, a press on the board deals another.")]
        public bool playAgain = true;

        [Tooltip("Select the board whenever nothing is selected, so that a gamepad reaches it.")]
        public bool takeFocus = true;

        private readonly List<Match3CellSprites> cells = new List<Match3CellSprites>();
        private readonly List<Match3PieceSprites> pieces = new List<Match3PieceSprites>();
        private readonly List<SpriteRenderer> flashes = new List<SpriteRenderer>();
        private readonly Match3Selection selection = new Match3Selection();
        private Match3Game game = null!;
        private Match3Placeholders? art;
        private Match3Board? dealt;
        private Vector2Int pointed;
        private bool showsCursor;

        /// <summary>Where the middle of a cell is in the world.</summary>
        public Vector3 CenterOf(Cell cell)
        {
            Prepare();
            return transform.TransformPoint(LocalOf(new Vector2(cell.X, cell.Y)));
        }

        /// <summary>Where a pixel is on the board's plane, in cells from its top left corner.</summary>
        internal Vector2? Under(Vector2 pixel, out float distance)
        {
            distance = 0;
            Camera? eye = GetComponent<Match3Raycaster>().eventCamera;
            if (eye == null || !IsReady || !game.IsReady) return null;
            Ray ray = eye.ScreenPointToRay(pixel);
            if (!new Plane(transform.forward, transform.position).Raycast(ray, out distance)) return null;
            Vector3 local = transform.InverseTransformPoint(ray.GetPoint(distance));
            return new Vector2(game.Board.Width / 2f + local.x, game.Board.Height / 2f - local.y);
        }

        internal bool Covers(Vector2 at) => new Rect(0, 0, game.Board.Width, game.Board.Height).Contains(at);

        void IPointerDownHandler.OnPointerDown(PointerEventData pointer)
        {
            showsCursor = false;
            if (Under(pointer.position, out _) is Vector2 at && Covers(at)) Press(at);
        }

        void IDragHandler.OnDrag(PointerEventData pointer)
        {
            if (Under(pointer.position, out _) is Vector2 at) selection.Steer(game, at, isPress: false);
        }

        // With this, a press on the board leaves it selected.
        void ISelectHandler.OnSelect(BaseEventData input) => showsCursor = input is AxisEventData;

        void IMoveHandler.OnMove(AxisEventData input)
        {
            if (!IsReady || input.moveDir == MoveDirection.None) return;
            int x = input.moveDir == MoveDirection.Left ? -1 : input.moveDir == MoveDirection.Right ? 1 : 0;
            int y = input.moveDir == MoveDirection.Up ? -1 : input.moveDir == MoveDirection.Down ? 1 : 0;
            if (selection.Chosen is Cell chosen) pointed = chosen;
            pointed = new Vector2Int(Mathf.Clamp(pointed.x + x, 0, game.Board.Width - 1),
                Mathf.Clamp(pointed.y + y, 0, game.Board.Height - 1));
            selection.Steer(game, pointed + Vector2.one / 2, isPress: false);
            showsCursor = true;
        }

        void ISubmitHandler.OnSubmit(BaseEventData input)
        {
            showsCursor = true;
            if (IsReady) Press(pointed + Vector2.one / 2);
        }

        void ICancelHandler.OnCancel(BaseEventData input) => selection.Chosen = null;

        protected override void Create()
        {
            if (cellPrefab == null || piecePrefab == null)
                throw new InvalidOperationException($"\"{name}\" needs its Cell Prefab and its Piece Prefab set.");
            (game, art, dealt) = (GetComponent<Match3Game>(), Own(new Match3Placeholders()), null);
            game.Prepare();
        }

        protected override void Release()
        {
            cells.Clear();
            pieces.Clear();
            flashes.Clear();
        }

        private static void ShowFirst<T>(List<T> copies, int count) where T : Component
        {
            for (int i = 0; i < copies.Count; i++) Ui.Show(copies[i], i < count);
        }

        private T Nth<T>(List<T> copies, int index, T prefab) where T : Component
        {
            if (index < copies.Count) return copies[index];
            copies.Add(Instantiate(prefab, transform, false));
            Own(copies[index].gameObject);
            return copies[index];
        }

        private Vector3 LocalOf(Vector2 cell) =>
            new Vector3(cell.x - (game.Board.Width - 1) / 2f, (game.Board.Height - 1) / 2f - cell.y, 0);

        private void Press(Vector2 at)
        {
            if (game.IsOver && playAgain) game.NewGame();
            else selection.Steer(game, at, isPress: true);
        }

        private void Start() => Ui.RequireEventSystem();

        private void LateUpdate()
        {
            if (!IsReady) return;
            (Match3Board board, Match3Animation motion) = (game.Board, game.Animation);
            if (dealt != board)
                (dealt, selection.Chosen, pointed) = (board, null, new Vector2Int(board.Width / 2, board.Height / 2));
            for (int i = 0; i < board.Width * board.Height; i++)
            {
                (int x, int y) = (i % board.Width, i / board.Width);
                Nth(cells, i, cellPrefab).Show(LocalOf(new Vector2(x, y)), motion.Ground(x, y), art!);
            }
            for (int i = 0; i < motion.Pieces.Count; i++)
            {
                Match3Piece piece = motion.Pieces[i];
                Nth(pieces, i, piecePrefab)
                    .Show(LocalOf(piece.Position), piece, selection.Highlight(game, piece), game.Settings, art!);
            }
            ShowFirst(cells, board.Width * board.Height);
            ShowFirst(pieces, motion.Pieces.Count);
            ShowFirst(flashes, ShowFlashes(motion));
            ShowStatus(board);
            if (takeFocus) Ui.OfferFocus(gameObject);
        }

        private int ShowFlashes(Match3Animation motion)
        {
            int count = 0;
            for (int i = 0; i < motion.Effects.Count && flashPrefab != null; i++)
            {
                (Match3Event change, float age) = motion.Effects[i];
                if (change.Kind is not (Match3EventKind.Cleared or Match3EventKind.Triggered)) continue;
                SpriteRenderer flash = Nth(flashes, count++, flashPrefab);
                Match3Placeholders.Fit(flash, flashPrefab.sprite, art!.Glow,
                    (change.Kind == Match3EventKind.Triggered ? 4 : 1) * (1 + age));
                (flash.transform.localPosition, flash.color) =
                    (LocalOf(new Vector2(change.To.X, change.To.Y)), Panels.Faded(flashPrefab.color, 1 - 2 * age));
            }
            return count;
        }

        private void ShowStatus(Match3Board board)
        {
            if (cursor != null)
            {
                if (cursor.sprite == null) cursor.sprite = art!.Tile;
                (cursor.enabled, cursor.transform.localPosition) = (showsCursor, LocalOf(pointed));
            }
            Ui.Write(score, game.Animation.Score);
            Ui.Show(moves, board.MovesLeft >= 0);
            Ui.Write(moves, board.MovesLeft);
            if (whenWon != null) Ui.Show(whenWon.transform, game.IsOver && board.State == Match3State.Won);
            if (whenLost != null) Ui.Show(whenLost.transform, game.IsOver && board.State != Match3State.Won);
        }
    }
}
