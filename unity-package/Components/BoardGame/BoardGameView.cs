#nullable enable
using UnityEngine;

namespace Igra.Components
{
    /// <summary>Shows a Board Game on the screen, and plays the moves that are clicked. Remove it to draw your own.</summary>
    [AddComponentMenu("Igra/Board Game View"), RequireComponent(typeof(BoardGame))]
    public sealed class BoardGameView : PanelBehaviour
    {
        private const float AppearSeconds = 0.2f, Header = 48, Footer = 48, Margin = 14;

        [Tooltip("Show the difficulty slider, Undo and New Game.")]
        public bool showControls = true;

        [Tooltip("Of the player who starts.")]
        public Color firstColor = new Color(0.3f, 0.78f, 1);

        [Tooltip("Of the other player.")]
        public Color secondColor = new Color(1, 0.45f, 0.42f);

        [Tooltip("Tinted with the player's colour. Empty draws a cross and a ring on small boards, and otherwise stones.")]
        public Texture2D? firstMark, secondMark;

        private BoardGame board = null!;
        private Texture2D cross = null!, ring = null!, stone = null!;
        private float movedAt;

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

        private string Status
        {
            get
            {
                Game game = board.Game;
                if (game.IsOver && game.Winner == BoardGame.Nobody) return "A draw";
                if (board.Opponent is ComputerOpponent rival)
                    return game.IsOver ? game.Winner == rival.player ? "You lose" : "You win!" : board.IsPersonsTurn ? "Your move" : "Thinking...";
                if (game.IsOver) return game.Winner == 0 ? "Player 1 wins!" : "Player 2 wins!";
                return game.Turn == 0 ? "Player 1 to move" : "Player 2 to move";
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
            board.Moved += NoteMove;
            var (rising, falling) = (Picture.Line(-0.52f, -0.52f, 0.52f, 0.52f, 0.15f), Picture.Line(-0.52f, 0.52f, 0.52f, -0.52f, 0.15f));
            var pale = new Color(0.92f, 0.92f, 0.92f);
            cross = Own(new Picture().Solid(at => Mathf.Min(rising(at), falling(at)), pale).ToTexture());
            ring = Own(new Picture().Solid(Picture.Ring(0.55f, 0.14f), pale).ToTexture());
            stone = Own(new Picture().Solid(Picture.Disc(0, 0, 0.86f), pale).Fill(Picture.Ring(0.58f, 0.04f), new Color(0, 0, 0, 0.18f)).ToTexture());
        }

        protected override void Release()
        {
            if (board is object) board.Moved -= NoteMove;
        }

        protected override void Show()
        {
            if (!board.IsReady) return;
            (Rect cells, float point, int columns) = (Cells, Panels.Point, board.Game.Width);
            float width = Mathf.Max(cells.width, showControls ? 400 * point : 0), left = cells.center.x - width / 2;
            var inner = new Rect(left, cells.y - Header * point, width, cells.height + (Header + (showControls ? Footer : 0)) * point);
            Panels.Panel(Panels.Inset(inner, -Margin * point));
            Panels.Text(new Rect(left, inner.y, width, (Header - 10) * point), Status, 22,
                board.Game.IsOver ? Panels.Accent : Panels.Ink, TextAnchor.MiddleCenter, true);
            Vector2 within = (Panels.Mouse - cells.position) / (cells.width / columns);
            int pointed = !cells.Contains(Panels.Mouse) ? -1 : (board.Game.Height - 1 - (int)within.y) * columns + (int)within.x;
            if (Panels.IsPainting) DrawCells(cells, board.IsPersonsTurn ? board.Landing(pointed) : -1);
            if (Panels.Track(cells) == Gesture.Press) board.Play(board.HasGravity ? pointed % columns : pointed);
            if (showControls) ShowControls(new Rect(left, inner.yMax - 34 * point, width, 34 * point));
            Panels.Track(Panels.Inset(inner, -Margin * point));
        }

        private static Rect AreaOf(int cell, Rect cells, int columns)
        {
            float side = cells.width / columns;
            return new Rect(cells.x + cell % columns * side, cells.yMax - (cell / columns + 1) * side, side, side);
        }

        private void NoteMove(int move) => movedAt = Time.unscaledTime;

        private void DrawCells(Rect cells, int offered)
        {
            (int columns, int count) = (board.Game.Width, board.Game.Width * board.Game.Height);
            float side = cells.width / columns, grown = Mathf.Clamp01((Time.unscaledTime - movedAt) / AppearSeconds);
            for (int cell = 0; cell < count; cell++)
            {
                Color color = board.IsInWinningLine(cell) ? Color.Lerp(Panels.Hollow, Panels.Accent, 0.6f + 0.15f * Mathf.Sin(6 * Time.unscaledTime))
                    : Picture.Lit(Panels.Hollow, cell == board.LastCell ? 0.12f : 0);
                Panels.Box(Panels.Inset(AreaOf(cell, cells, columns), 0.04f * side), color, (board.HasGravity ? 1 : 0.12f) * side / Panels.Point);
            }
            for (int cell = 0; cell < count; cell++)
            {
                int player = cell == offered ? board.Game.Turn : board.OwnerOf(cell);
                if (player == BoardGame.Nobody) continue;
                Vector2 center = AreaOf(cell, cells, columns).center;
                float arrived = cell == board.LastCell ? grown : 1;
                if (board.HasGravity) center.y = Mathf.Lerp(cells.y + side / 2, center.y, arrived * arrived);
                Texture2D? own = player == 0 ? firstMark : secondMark;
                Texture2D mark = own != null ? own : board.HasGravity || columns > 8 ? stone : player == 0 ? cross : ring;
                Panels.Image(Panels.Square(center, 0.9f * side * (board.HasGravity ? 1 : arrived * (2 - arrived))), mark,
                    Panels.Faded(player == 0 ? firstColor : secondColor, cell == offered ? 0.25f : 1));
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
