## Take one to three stones. Whoever takes the last wins, so the winning move leaves a multiple of four.
class_name Nim

var stones: int
var player := 0


func _init(count: int) -> void:
	stones = count


func get_turn() -> int:
	return player if stones > 0 else IgraGame.OVER


func get_moves() -> Variant:
	return range(1, mini(stones, 3) + 1)


func play(take: int) -> void:
	stones -= take
	player = 1 - player


func undo(take: int) -> void:
	play(-take)


func get_score(of: int) -> int:
	return 0 if stones > 0 else IgraGame.LOSS if of == player else IgraGame.WIN


func get_hash() -> int:
	return 2 * stones + player
