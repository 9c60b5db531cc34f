extends Control

const COINS := preload("res://effects/coins.toml")
const HIT := preload("res://effects/hit.toml")
const RARITIES: Array[String] = ["", "rare", "epic"]

var balance := 0
var claims := 0

@onready var claim: Button = $Claim
@onready var aura: SpritzControl = $Claim/Aura
@onready var wallet: Label = $Wallet
@onready var confetti: Spritz2D = $Confetti
@onready var torch: Spritz2D = $Torch


func _gui_input(event: InputEvent) -> void:
	if event is InputEventMouseMotion:
		torch.position = event.position
	elif event is InputEventMouseButton and event.is_pressed():
		HIT.play(self, event.position - size / 2)


func _on_claim_pressed() -> void:
	claims += 1
	aura.variant = RARITIES[claims % RARITIES.size()]
	var coins: Spritz2D = COINS.play(claim)
	coins.target_node = wallet.get_path()
	coins.arrived.connect(_on_coins_arrived)


func _on_coins_arrived(count: int) -> void:
	balance += 10 * count
	wallet.text = "%d gold" % balance


func _on_scrubber_value_changed(seconds: float) -> void:
	confetti.time = seconds
