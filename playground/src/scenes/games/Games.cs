using var game = Game.ConnectFour();
using var opponent = new Opponent(difficulty: 0.5f, seed: 1);
game.Play(3);

Decision decision;
do decision = opponent.ThinkFor(game, milliseconds: 2);
while (!decision.IsDone); // Or once in each frame.
game.Play(decision.Move);

OpponentOptions hints = OpponentOptions.Default;
hints.ValuesEveryMove = true;
using var adviser = new Opponent(hints);
adviser.Think(game);
foreach (MoveValue each in adviser.MoveValues())
    Console.WriteLine($"{each.Move}: {each.Value}");
