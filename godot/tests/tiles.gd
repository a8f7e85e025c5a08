## Tile maps with a floor, a wall and mud.
class_name Tiles

const FLOOR := 0
const WALL := 1
const MUD := 2
const MUD_COST := 9


static func layer(parent: Node, size: Vector2i, properties := {}) -> TileMapLayer:
	var tile_set := TileSet.new()
	tile_set.tile_size = size
	for property: String in properties:
		tile_set.set(property, properties[property])
	tile_set.add_physics_layer()
	tile_set.add_custom_data_layer()
	tile_set.set_custom_data_layer_name(0, "cost")
	tile_set.set_custom_data_layer_type(0, TYPE_INT)
	var source := TileSetAtlasSource.new()
	source.texture = ImageTexture.create_from_image(Image.create(48, 16, false, Image.FORMAT_RGB8))
	tile_set.add_source(source, 0)
	for kind in 3:
		source.create_tile(Vector2i(kind, 0))
	var half := Vector2(size) / 2
	var wall := source.get_tile_data(Vector2i(WALL, 0), 0)
	wall.add_collision_polygon(0)
	wall.set_collision_polygon_points(0, 0, [-half, Vector2(half.x, -half.y), half, Vector2(-half.x, half.y)])
	source.get_tile_data(Vector2i(MUD, 0), 0).set_custom_data("cost", MUD_COST)
	var made := TileMapLayer.new()
	made.tile_set = tile_set
	parent.add_child(made)
	return made


static func grid_map(parent: Node, size: Vector3) -> GridMap:
	var library := MeshLibrary.new()
	for kind in 3:
		var mesh := BoxMesh.new()
		mesh.size = Vector3(size.x, size.y if kind == WALL else 0.2, size.z)
		var shape := BoxShape3D.new()
		shape.size = mesh.size
		var place := Transform3D(Basis(), Vector3.UP * (mesh.size.y - size.y) / 2)
		library.create_item(kind)
		library.set_item_mesh(kind, mesh)
		library.set_item_mesh_transform(kind, place)
		library.set_item_shapes(kind, [shape, place])
	var made := GridMap.new()
	made.mesh_library = library
	made.cell_size = size
	parent.add_child(made)
	return made


## With the kind -1 it erases.
static func paint(map: Node, cell: Vector2i, kind: int) -> void:
	if map is GridMap:
		map.set_cell_item(Vector3i(cell.x, 0, cell.y), kind)
	else:
		map.set_cell(cell, mini(kind, 0), Vector2i(kind, 0))


static func centre(map: Node, cell: Vector2i) -> Variant:
	if map is GridMap:
		return map.to_global(map.map_to_local(Vector3i(cell.x, 0, cell.y)) + Vector3.UP * (0.2 - map.cell_size.y / 2))
	return map.to_global(map.map_to_local(cell))
