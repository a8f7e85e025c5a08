#nullable enable
using UnityEngine;

namespace Igra.Components
{
    /// <summary>Shows a Board Game on the screen, and plays the moves that are clicked. Remove it to draw your own.</summary>
    [AddComponentMenu("Igra/Board Game View"), RequireComponent(typeof(BoardGame)), Manual("unity-gameplay")]
    public sealed class BoardGameView : PanelBehaviour
    {
        private const float Header = 48, Footer = 48, Margin = 14;

        [Tooltip("Show the difficulty slider, Undo and New Game.")]
        public bool showControls = true;

        [Tooltip("Of the player who starts.")]
        public Color firstColor = new Color(0.3f, 0.78f, 1);

        [Tooltip("Of the other player.")]
        public Color secondColor = new Color(1, 0.45f, 0.42f);

        [Tooltip("Tinted with the player's colour. Empty draws a cross and a ring on small boards, and otherwise stones.")]
        public Texture2D? firstMark, secondMark;

        [Tooltip("What it says above the board.")]
        public BoardCaptions captions = new BoardCaptions();

        private BoardGame board = null!;
        private BoardMarks? marks;

        /// <summary>Where the difficulty slider was last drawn.</summary>
        public Rect SliderArea { get; private set; }

        private Rect Cells
        {
            get
            {
                Rect inner = Panels.Inset(Pixels, Margin * Panels.Point);
                float top = Header * Panels.Point, bottom = showControls ? Footer * Panels.Point : 0;
                return Panels.Fit(new Rect(inner.x, inner.y + top, inner.width, inner.height - top - bottom), board.Game.Width, board.Game.Height);
            }
        }

        /// <summary>Where a cell is, in pixels from the top left.</summary>
        public Rect AreaOf(int cell)
        {
            Prepare();
            return AreaOf(cell, Cells, board.Game.Width);
        }

        protected override void Create()
        {
            base.Create();
            board = GetComponent<BoardGame>();
            marks = Own(new BoardMarks(board));
        }

        protected override void Release() => marks = null;

        protected override void Show()
        {
            if (!board.IsReady) return;
            (Rect cells, float point, int columns) = (Cells, Panels.Point, board.Game.Width);
            float width = Mathf.Max(cells.width, showControls ? 400 * point : 0), left = cells.center.x - width / 2;
            var inner = new Rect(left, cells.y - Header * point, width, cells.height + (Header + (showControls ? Footer : 0)) * point);
            Panels.Panel(Panels.Inset(inner, -Margin * point));
            Panels.Text(new Rect(left, inner.y, width, (Header - 10) * point), captions.Of(board), 22,
                board.Game.IsOver ? Panels.Accent : Panels.Ink, TextAnchor.MiddleCenter, true);
            Vector2 within = (Panels.Mouse - cells.position) / (cells.width / columns);
            int pointed = !cells.Contains(Panels.Mouse) ? -1 : (board.Game.Height - 1 - (int)within.y) * columns + (int)within.x;
            if (Panels.IsPainting) DrawCells(cells, pointed);
            if (Panels.Track(cells) == Gesture.Press) board.PlayAt(pointed);
            if (showControls) ShowControls(new Rect(left, inner.yMax - 34 * point, width, 34 * point));
            Panels.Track(Panels.Inset(inner, -Margin * point));
        }

        private static Rect AreaOf(int cell, Rect cells, int columns)
        {
            float side = cells.width / columns;
            return new Rect(cells.x + cell % columns * side, cells.yMax - (cell / columns + 1) * side, side, side);
        }

        private void DrawCells(Rect cells, int pointed)
        {
            (int columns, int count) = (board.Game.Width, board.Game.Width * board.Game.Height);
            float side = cells.width / columns;
            for (int cell = 0; cell < count; cell++)
            {
                Color color = board.IsInWinningLine(cell) ? Color.Lerp(Panels.Hollow, Panels.Accent, 0.6f + 0.15f * Mathf.Sin(6 * Time.unscaledTime))
                    : Picture.Lit(Panels.Hollow, cell == board.LastCell ? 0.12f : 0);
                Panels.Box(Panels.Inset(AreaOf(cell, cells, columns), 0.04f * side), color, (board.HasGravity ? 1 : 0.12f) * side / Panels.Point);
            }
            for (int cell = 0; cell < count; cell++)
            {
                (int player, float alpha, float scale, float rise) = marks!.In(cell, pointed);
                if (player == BoardGame.Nobody) continue;
                Texture2D? own = player == 0 ? firstMark : secondMark;
                Panels.Image(Panels.Square(AreaOf(cell, cells, columns).center - Vector2.up * (rise * side),
                    0.9f * side * scale), own != null ? own
                    : marks.TextureOf(player), Panels.Faded(player == 0 ? firstColor : secondColor, alpha));
            }
        }

        private void ShowControls(Rect row)
        {
            float point = Panels.Point;
            if (board.Opponent is ComputerOpponent rival)
            {
                Panels.Text(new Rect(row.x, row.y, 86 * point, row.height), "Difficulty", 14, Panels.Quiet);
                SliderArea = new Rect(row.x + 86 * point, row.y, row.width - 266 * point, row.height);
                rival.difficulty = Panels.Slider(SliderArea, rival.difficulty);
            }
            if (Panels.Button(new Rect(row.xMax - 170 * point, row.y, 64 * point, row.height), "Undo")) board.Undo();
            if (Panels.Button(new Rect(row.xMax - 100 * point, row.y, 100 * point, row.height), "New game", board.Game.IsOver)) board.NewGame();
        }
    }
}
