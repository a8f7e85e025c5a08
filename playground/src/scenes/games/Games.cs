using var game = Game.ConnectFour();
using var opponent = new Opponent(difficulty: 0.5f);
game.Play(3);

// Two milliseconds at a time, as in each frame.
Decision decision;
do decision = opponent.ThinkFor(game, 2);
while (!decision.IsDone);
game.Play(decision.Move);

OpponentOptions hints = OpponentOptions.Default;
hints.ValuesEveryMove = true;
using var adviser = new Opponent(hints);
adviser.Think(game);
MoveValue best = adviser.MoveValues()[0];
