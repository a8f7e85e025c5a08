#nullable enable
using UnityEngine;

namespace Igra.Components.DeepMine
{
    /// <summary>The game's own part of the screen: its figures, messages and buttons, the help and the end.</summary>
    public sealed class MineScreen : PanelBehaviour
    {
        private static readonly (string Title, string Text)[] Lessons =
        {
            ("Match gems", "Drag a gem to line up three or more. The points earn turrets."),
            ("Collect every mineral", "Drive with WASD or the arrows. Enemies hunt you, and at zero energy the game ends."),
            ("Place turrets", "Drag one from your bag to the floor, or press its number. Enemies wear it out."),
            ("Repair kit", "Gives back energy. Press its number, or right-click it."),
            ("Build kit", "Win or draw at XO, and it becomes a turret."),
        };

        [Tooltip("The game to show.")]
        public MineGame game = null!;

        private readonly ItemDefinition gem = new ItemDefinition { color = Models.Red }, mineral = new ItemDefinition { color = Models.Crystal };
        private ItemIcons? icons;

        private ItemDefinition Turret => game.bag.database!.Find((int)MineItem.Turret)!;

        protected override void Create()
        {
            base.Create();
            icons = Own(new ItemIcons());
        }

        protected override void Show()
        {
            if (!game.IsReady) return;
            if (game.ShowsHelp) ShowHelp();
            else if (game.Stage == MineStage.Over) ShowEnd();
            else
            {
                if (game.Stage == MineStage.Dungeon) DrawDanger(game.Dungeon!);
                if (game.Stage == MineStage.Puzzle) ShowPuzzle();
                if (game.Stage == MineStage.Challenge) ShowChallenge();
                ShowFigures();
            }
            DrawMessage();
        }

        /// <summary>A rectangle in points. `across` and `down` run from 0 to 1, and say what on the screen it hangs from.</summary>
        private static Rect At(float across, float down, float x, float y, float width, float height) =>
            new Rect(across * Screen.width + x * Panels.Point, down * Screen.height + y * Panels.Point, width * Panels.Point, height * Panels.Point);

        private static Rect Middle(float x, float y, float width, float height) => At(0.5f, 0.5f, x, y, width, height);

        private void ShowFigures()
        {
            Panels.Panel(At(0, 0, 10, 10, 190, game.Dungeon != null ? 162 : 128));
            Panels.Text(At(0, 0, 24, 18, 70, 30), "Score", 14, Panels.Quiet);
            Panels.Number(At(0, 0, 24, 18, 162, 30), game.Score, 22, Panels.Accent);
            Panels.Text(At(0, 0, 24, 48, 70, 24), "Dungeon", 14, Panels.Quiet);
            Panels.Number(At(0, 0, 24, 48, 162, 24), game.Depth, 16, Panels.Ink);
            Panels.Text(At(0, 0, 24, 76, 70, 24), "Energy", 14, Panels.Quiet);
            Panels.Number(At(0, 0, 24, 76, 162, 24), Mathf.CeilToInt(game.Energy), 16, Panels.Ink);
            float share = game.Energy / game.rules.energy;
            Panels.Bar(At(0, 0, 24, 104, 162, 16), share, share > 0.6f ? Models.Green : share > 0.3f ? Models.Gold : Models.Red);
            if (game.Dungeon is Dungeon dungeon)
            {
                icons!.Draw(At(0, 0, 22, 132, 28, 28), mineral, Color.white);
                Panels.Text(At(0, 0, 54, 132, 110, 28), "Minerals left", 14, Panels.Quiet);
                Panels.Number(At(0, 0, 24, 132, 162, 28), dungeon.Minerals.Count - dungeon.Collected, 16, Models.Crystal);
            }
            if (Panels.Button(At(1, 1, -190, -46, 86, 36), "Save")) game.QuickSave();
            if (Panels.Button(At(1, 1, -96, -46, 86, 36), "Help")) game.ShowsHelp = true;
        }

        private void DrawDanger(Dungeon dungeon)
        {
            for (int i = 1; i <= 6 && dungeon.IsUnderAttack; i++)
            {
                Color wash = Panels.Faded(Models.Red, 0.07f);
                Panels.Box(new Rect(0, Screen.height - i * 3 * Panels.Point, Screen.width, i * 3 * Panels.Point), wash, 0);
                Panels.Box(new Rect(0, 0, Screen.width, i * 3 * Panels.Point), wash, 0);
            }
            for (int i = 0; i < dungeon.Turrets.Count; i++) DrawHealth(dungeon.Turrets[i], Models.Blue);
            for (int i = 0; i < dungeon.Enemies.Count; i++) DrawHealth(dungeon.Enemies[i], Models.Red);
        }

        private void DrawHealth(Targetable target, Color color)
        {
            Vector3 pixel = Camera.main.WorldToScreenPoint(target.transform.position + Vector3.up * 2.6f);
            if (target.Health < target.maxHealth && pixel.z > 0)
                Panels.Bar(At(pixel.x / Screen.width, 1 - pixel.y / Screen.height, -18, 0, 36, 6), target.Health / target.maxHealth, color);
        }

        private void ShowPuzzle()
        {
            Panels.Panel(At(1, 0, -200, 10, 190, 200));
            Panels.Text(At(1, 0, -186, 18, 110, 30), "Moves left", 14, Panels.Quiet);
            Panels.Number(At(1, 0, -186, 18, 162, 30), game.puzzle.Board.MovesLeft, 22, Panels.Ink);
            icons!.Draw(At(1, 0, -180, 62, 76, 76), Turret, Color.white);
            Panels.Number(At(1, 0, -96, 62, 72, 56), game.TurretsEarned, 40, Panels.Accent, 0.5f);
            Panels.Text(At(1, 0, -96, 114, 72, 20), "earned", 14, Panels.Quiet, TextAnchor.MiddleCenter);
            Panels.Text(At(1, 0, -186, 148, 162, 24), "Next turret", 14, Panels.Quiet);
            int cost = game.rules.pointsPerTurret;
            Panels.Bar(At(1, 0, -186, 176, 162, 16), game.puzzle.Animation.Score % cost / (float)cost, Models.Blue);
            if (game.puzzle.IsOver && Panels.Button(At(1, 0, -200, 220, 190, 52), "Enter the dungeon", true)) game.Proceed();
        }

        private void ShowChallenge()
        {
            Game board = game.challenge.Game;
            bool isLost = board.Winner == game.challenge.Opponent!.player;
            Panels.Panel(At(1, 0, -200, 10, 190, 200));
            icons!.Draw(At(1, 0, -150, 28, 90, 90), Turret, Panels.Faded(Color.white, board.IsOver && !isLost ? 1 : 0.3f));
            Panels.Text(At(1, 0, -186, 126, 162, 70), !board.IsOver ? "Win or draw to build a turret." : isLost ? "The kit is wasted." : "You built a turret!",
                16, Panels.Ink, TextAnchor.MiddleCenter);
            if (board.IsOver && Panels.Button(At(1, 0, -200, 220, 190, 52), "Back to the dungeon", true)) game.Proceed();
        }

        private void ShowHelp()
        {
            Panels.Panel(Middle(-300, -222, 600, 456));
            Panels.Text(Middle(-300, -212, 600, 54), "DEEP MINE", 36, Panels.Accent, TextAnchor.MiddleCenter, true);
            for (int i = 0; i < Lessons.Length; i++)
            {
                float y = -152 + 58 * i;
                icons!.Draw(Middle(-268, y, 48, 48), i == 0 ? gem : i == 1 ? mineral : game.bag.database!.Find(i - 2 + (int)MineItem.Turret)!, Color.white);
                Panels.Text(Middle(-206, y, 480, 20), Lessons[i].Title, 16, Panels.Ink, bold: true);
                Panels.Text(Middle(-206, y + 20, 480, 34), Lessons[i].Text, 13, Panels.Quiet, TextAnchor.UpperLeft);
            }
            Panels.Text(Middle(-300, 140, 600, 24), "H shows this help.   F5 saves.   F9 loads.", 13, Panels.Quiet, TextAnchor.MiddleCenter);
            if (Panels.Button(Middle(-268, 172, 170, 42), "Restart")) StartAgain();
            if (Panels.Button(Middle(-85, 172, 170, 42), "Load the save")) game.QuickLoad();
            if (Panels.Button(Middle(98, 172, 170, 42), "Play", true)) game.ShowsHelp = false;
        }

        private void ShowEnd()
        {
            Panels.Box(new Rect(0, 0, Screen.width, Screen.height), new Color(0.1f, 0, 0.03f, 0.55f), 0);
            Panels.Panel(Middle(-190, -120, 380, 240));
            Panels.Text(Middle(-190, -104, 380, 44), "Out of energy", 30, Models.Red, TextAnchor.MiddleCenter, true);
            Panels.Text(Middle(-190, -48, 380, 24), "Final score", 14, Panels.Quiet, TextAnchor.MiddleCenter);
            Panels.Number(Middle(-190, -26, 380, 56), game.Score, 42, Panels.Accent, 0.5f);
            if (Panels.Button(Middle(-166, 54, 160, 42), "Load the save")) game.QuickLoad();
            if (Panels.Button(Middle(6, 54, 160, 42), "Restart", true)) StartAgain();
        }

        private void StartAgain()
        {
            game.Restart();
            game.ShowsHelp = false;
        }

        private void DrawMessage()
        {
            if (game.MessageLeft <= 0) return;
            float width = Mathf.Min(40 + 9 * game.Message.Length, 540);
            Rect box = At(0.5f, 0, -width / 2, 8, width, 32 + 18 * (game.Message.Length / 60));
            Panels.Box(box, Panels.Faded(Panels.Ink, 3 * game.MessageLeft), 16);
            Panels.Text(box, game.Message, 15, Panels.Faded(Panels.Back, 3 * game.MessageLeft), TextAnchor.MiddleCenter, true);
        }
    }
}
