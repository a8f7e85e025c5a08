#nullable enable
using System.Collections.Generic;
using UnityEngine;

namespace Igra.Components
{
    /// <summary>Shows a Match-3 Game on the screen. Drag a piece, or click two. Remove it to draw your own.</summary>
    [AddComponentMenu("Igra/Match-3 View"), RequireComponent(typeof(Match3Game)), Manual("unity-gameplay")]
    public sealed class Match3View : PanelBehaviour
    {
        private const float Header = 50, Margin = 12;

        [Tooltip("Show the score, the moves and the goals above the board, and Play Again at the end.")]
        public bool showStatus = true;

        private static readonly Color Met = new Color(0.4f, 0.9f, 0.5f);

        private readonly List<Match3Goal> goals = new List<Match3Goal>();
        private readonly Match3Selection selection = new Match3Selection();
        private Match3Game game = null!;
        private Match3Art? art;

        private Rect Cells
        {
            get
            {
                Rect inner = Panels.Inset(Pixels, Margin * Panels.Point);
                float top = showStatus ? Header * Panels.Point : 0;
                return Panels.Fit(new Rect(inner.x, inner.y + top, inner.width, inner.height - top), game.Board.Width, game.Board.Height);
            }
        }

        /// <summary>Where a cell is, in pixels from the top left.</summary>
        public Rect AreaOf(Cell cell)
        {
            Prepare();
            return AreaOf(Cells, new Vector2(cell.X, cell.Y));
        }

        protected override void Create()
        {
            base.Create();
            (game, art, selection.Chosen) = (GetComponent<Match3Game>(), Own(new Match3Art(Panels)), null);
        }

        protected override void Show()
        {
            if (!game.IsReady) return;
            Rect cells = Cells;
            float top = showStatus ? Header * Panels.Point : 0;
            Rect whole = Panels.Inset(new Rect(cells.x, cells.y - top, cells.width, cells.height + top), -Margin * Panels.Point);
            Panels.Panel(whole);
            if (Panels.IsPainting) DrawBoard(cells);
            if (showStatus && Panels.IsPainting) DrawStatus(new Rect(cells.x, cells.y - top, cells.width, top));
            if (showStatus && game.IsOver) ShowEnd(cells);
            Steer(cells, Panels.Track(cells));
            Panels.Track(whole);
        }

        private Rect AreaOf(Rect cells, Vector2 position)
        {
            float side = cells.width / game.Board.Width;
            return new Rect(cells.position + position * side, Vector2.one * side);
        }

        private void Steer(Rect cells, Gesture gesture)
        {
            if (gesture != Gesture.None)
                selection.Steer(game, (Panels.Mouse - cells.position) / (cells.width / game.Board.Width),
                    gesture == Gesture.Press);
        }

        private void DrawBoard(Rect cells)
        {
            (Match3Animation motion, Match3Settings settings) = (game.Animation, game.Settings);
            for (int y = 0; y < game.Board.Height; y++)
            {
                for (int x = 0; x < game.Board.Width; x++) art!.DrawGround(AreaOf(cells, new Vector2(x, y)), motion.Ground(x, y), (x + y) % 2 == 1);
            }
            for (int i = 0; i < motion.Pieces.Count; i++)
            {
                Match3Piece piece = motion.Pieces[i];
                float lit = selection.Highlight(game, piece);
                Rect area = AreaOf(cells, piece.Position);
                if (lit > 0) Panels.Box(area, Panels.Faded(Color.white, 0.55f * lit));
                art!.DrawPiece(Panels.Square(area.center, area.width * piece.Scale * (0.9f + 0.12f * lit)), piece, settings, 1 + 2 * piece.Position.y);
            }
            for (int i = 0; i < motion.Effects.Count; i++)
            {
                (Match3Event change, float age) = motion.Effects[i];
                art!.DrawEffect(cells, AreaOf(cells, new Vector2(change.To.X, change.To.Y)), change, age, settings);
            }
        }

        private void DrawStatus(Rect row)
        {
            game.Board.GetGoals(goals);
            int columns = 1 + (game.Board.MovesLeft >= 0 ? 1 : 0) + goals.Count, column = 0;
            void Figure(string title, long count, Color color)
            {
                var place = new Rect(row.x + column++ * row.width / columns, row.y - 4 * Panels.Point, row.width / columns, row.height);
                Panels.Text(place, title, 12, Panels.Quiet, TextAnchor.UpperCenter);
                Panels.Number(new Rect(place.x, place.y + 12 * Panels.Point, place.width, 34 * Panels.Point), count, 24, color, 0.5f);
            }
            Figure("SCORE", game.Animation.Score, Panels.Accent);
            if (game.Board.MovesLeft >= 0) Figure("MOVES", game.Board.MovesLeft, Panels.Ink);
            foreach (Match3Goal goal in goals)
            {
                if (goal.Kind == Match3GoalKind.Score) Figure("TARGET", goal.Target, game.Animation.Score >= goal.Target ? Met : Panels.Ink);
                else Figure(goal.Kind == Match3GoalKind.Ice ? "ICE" : "ROCK", Layers(goal.Kind), Layers(goal.Kind) == 0 ? Met : Panels.Ink);
            }
        }

        /// <summary>Counts what is on the screen, since the board's own progress is ahead of the animation.</summary>
        private int Layers(Match3GoalKind kind)
        {
            int layers = 0, width = game.Board.Width;
            for (int i = 0; i < width * game.Board.Height; i++)
            {
                Match3Square ground = game.Animation.Ground(i % width, i / width);
                layers += kind == Match3GoalKind.Ice ? ground.Ice : ground.Blocker;
            }
            return layers;
        }

        private void ShowEnd(Rect cells)
        {
            float point = Panels.Point;
            var card = new Rect(cells.center.x - 120 * point, cells.center.y - 60 * point, 240 * point, 120 * point);
            Panels.Panel(card);
            Panels.Text(new Rect(card.x, card.y, card.width, 66 * point), game.Board.State == Match3State.Won ? "Level cleared!" : "Out of moves",
                22, Panels.Ink, TextAnchor.MiddleCenter, true);
            if (Panels.Button(new Rect(card.x + 50 * point, card.y + 66 * point, 140 * point, 36 * point), "Play again", true)) game.NewGame();
        }
    }
}
