extends TestCase

const DIMENSIONS := [2]


## Take 3 points, or roll for 10 or nothing with some odds.
class Gamble:
	var odds: int
	var moves: Array[int] = []

	func get_player_count() -> int: return 1
	func get_turn() -> int: return 0 if moves.is_empty() else IgraGame.CHANCE if moves == [1] else IgraGame.OVER
	func get_moves() -> Array[int]: return [0, 1]
	func get_weight(move: int) -> int: return 1 if move == 1 else odds
	func play(move: int) -> void: moves.append(move)
	func undo(_move: int) -> void: moves.pop_back()
	func get_score(_player: int) -> int: return 300 if moves == [0] else 1000 if moves == [1, 1] else 0


## Name a hidden card. It is 0, but three guesses in four say 1.
class Guess:
	var card := 0
	var named := -1

	func get_player_count() -> int: return 1
	func get_turn() -> int: return 0 if named < 0 else IgraGame.OVER
	func get_moves() -> PackedInt32Array: return [0, 1]
	func play(move: int) -> void: named = move
	func undo(_move: int) -> void: named = -1
	func get_score(_player: int) -> int: return 100 * int(named == card)
	func deal(_observer: int, deal_seed: int) -> void: card = mini(hash(deal_seed) & 3, 1)
	func undeal() -> void: card = 0


func test_an_opponent_wins_a_scripts_game_with_each_algorithm() -> void:
	check(IgraOpponent.check_rules(Nim.new(9)), "the rules")
	var opponent := IgraOpponent.new()
	opponent.max_nodes = 20_000
	for algorithm in 4:
		opponent.algorithm = algorithm
		for stones: int in [5, 6, 7, 10]:
			var nim := Nim.new(stones)
			equal([opponent.think(nim), nim.stones], [stones % 4, stones], "the move and the stones with algorithm %d" % algorithm)


func test_chance_and_secrets() -> void:
	var gamble := Gamble.new()
	for odds: int in [1, 4]:
		gamble.odds = odds
		equal(IgraOpponent.new().think(gamble), int(odds == 1), "the move at odds of %d" % odds)
	equal(IgraOpponent.new().think(Guess.new()), 1, "the guess")


func test_slices_end_with_the_same_move() -> void:
	var game := IgraGame.reversi()
	var opponent := IgraOpponent.new()
	opponent.max_nodes = 5000
	var whole := [opponent.think(game), opponent.get_value(), opponent.get_line()]
	opponent.restart()
	var move := opponent.think(game, 100)
	check(not opponent.is_done(), "one slice was enough")
	while not opponent.is_done():
		move = opponent.think(game, 100)
	equal([move, opponent.get_value(), opponent.get_line()], whole, "the decision")
	equal(game.get_move_cells(move).size(), 2, "a disc and the one that it flips")


func test_built_in_games_are_played_to_the_end() -> void:
	var opponent := IgraOpponent.new()
	opponent.max_nodes = 5000
	var noughts := IgraGame.in_a_row(3, 3, 3)
	for game: IgraGame in [noughts, IgraGame.in_a_row(7, 6, 4, true), IgraGame.draughts(), IgraGame.whist(4, 1)]:
		while game.get_turn() != IgraGame.OVER:
			var move := opponent.think(game)
			check(move in game.get_moves(), "%d is not legal" % move)
			game.play(move)
		equal(opponent.think(game), -1, "the move after the end")
		equal(IgraGame.from_bytes(game.to_bytes()).get_board(), game.get_board(), "the loaded board")
	noughts.undo()
	equal([noughts.get_winner(), noughts.get_size(), noughts.get_board().count(0)], [-1, Vector2i(3, 3), 1], "a draw, less a move")
