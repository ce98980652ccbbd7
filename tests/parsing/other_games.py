"""Model-written samples in the layouts of other games and tools, each with the creatures that it holds."""

import json


def of_json(document, *creatures):
    return "a.json", json.dumps(document), list(creatures)


def of_csv(text, *creatures):
    return "a.csv", text, list(creatures)


def of_markdown(text, *creatures):
    return "a.md", text, list(creatures)


IMP = {"name": "Imp", "hp": 9}
SHIELD = {"name": "Buckler", "system": {"hp": {"max": 6}}}
PATHFINDER = {"abilities": {"con": {"mod": 2}}, "attributes": {"hp": {"max": 9}}, "level": {"value": -1}}
READINGS = [
    of_json({"name": "Imp", "type": "npc", "system": PATHFINDER}, "Imp --hp 9 --con_bonus 2"),
    of_json({"name": "Imp", "type": "hazard", "system": {"hp": 9}, "items": [SHIELD]}, "Imp --hp 9"),
    of_json({"name": "Fen folk", "level": 2, "items": [IMP]}, "Imp --hp 9"),
    of_json(IMP | {"familiar": {"name": "Owl", "hp": 1}}, "Imp --hp 9", "Owl --hp 1"),
    of_json(IMP | {"save": {"dex": "+4"}, "kind": "Undead", "con": 0}, "Imp --hp 9"),
    of_json(IMP | {"save": "+3", "level": "1/2", "talents": "Hides well"}, "Imp --hp 9"),
    of_json(IMP | {"level": "Creature 4", "class": "Compendium.x.y"}, "Imp --hp 9 --level 4"),
    of_json(IMP | {"ability_score_constitution": 14}, "Imp --hp 9 --con 14"),
    of_json(IMP | {"stats": [1, 2, 3, 0, 1, 2]}, "Imp --hp 9 --con_bonus 3"),
    of_json({"monster": [{"name": "Snik", "_copy": {"name": "Imp"}}, IMP]}, "Snik --hp 9", "Imp --hp 9"),
    of_json({"name": "Imp", "hp": {"special": "58"}}, "Imp --hp 58"),
    of_json({"name": "Imp", "hp": {"current": 3, "total": 9}}, "Imp --hp 9 --current 3"),
    of_json([{"name": "Imp", "stats": "5 HP, 1 Armor, 9 STR, 13 DEX"}], "Imp --hp 5"),
    of_csv("name,hp,total hp\nImp,3,9", "Imp --hp 9 --current 3"),
    of_csv("name,qty,hp,total hp\nImp,3,3,9", "Imp --hp 3"),
    of_csv("name,hp,max\nImp,3,9", "Imp --hp 9 --current 3"),
    of_csv("name,hp,min,max\nImp,3,1,6", "Imp --hp 3"),
    of_csv("name,hit dice,hit die,hp bonus\nImp,7,d10,21\nRat,2,6,0", "Imp --hd 7d10+21", "Rat --hd 2d6"),
    of_csv("name,hd,hd mod\nImp,4,1\nRat,2,-3\nEel,1,", "Imp --hd 4d8+1", "Rat --hd 2d8-3", "Eel --hd 1"),
    of_csv(
        "name,hp,hd\nImp,7 each,(2d6)\nRat,9,(2 HD; 1d8+1d6)",
        "Imp --hp 7 --hd 2d6",
        "Rat --hp 9 --hd 1d8+1d6",
    ),
    of_markdown(
        "# Imp\n5 HP, 1 Armor, 9 STR, bite (d6)\n# Rat\nSTR 4, DEX 9, 2 HP", "Imp --hp 5", "Rat --hp 2"
    ),
    of_markdown(
        "Imp: 5 hp, AC 10\nRat (AC 13, 2 hp)\nEel: AC 9, HD: 1 hp",
        "Imp --hp 5",
        "Rat --hp 2",
        "Eel --hd 1 hp",
    ),
    of_markdown("Imp: Init +1; AC 9; HD 1d6\nRat: LV 1, AC 9, HP 2", "Imp --hd 1d6", "Rat --hp 2"),
    of_markdown("Imp (CR 1/2): AC 13, HP 5", "Imp (CR 1/2) --hp 5"),
    of_markdown(
        "# Imp\n**Hit Points** :: 5\n# Rat\nHit Points. 2 (1d4).", "Imp --hp 5", "Rat --hp 2 --hd 1d4"
    ),
    of_markdown("# Imp\n❤️ HP - 5\n# Rat\n<p><b>Hit Points</b> 2</p>", "Imp --hp 5", "Rat --hp 2"),
    of_markdown("# Imp\nHP 5\n\n<!--\nHP 7\n-->", "Imp --hp 5"),
    of_markdown("# Imp\n**hp** 20 (4 HD; 2d8+2d10)", "Imp --hp 20 --hd 2d8+2d10"),
    of_markdown("# Imp\nHP: 3\nMax HP: 9", "Imp --hp 9 --current 3"),
    of_markdown("# Imp\nType: Undead | HP: 5 | AC: 8", "Imp --hp 5"),
    of_markdown("# Imp\n| Armor Class: | 22 |\n| Hit Dice: | 3 |", "Imp --hd 3"),
    of_markdown("# Imp\n|AC|2|Morale|8|\n|-|-|-|-|\n|Hit Dice|3|Save As|F3|", "Imp --hd 3"),
    of_markdown("```pf2e-stats\n# Imp\n## Creature 1\n**HP** 8; **Immunities** fire\n```", "Imp --hp 8"),
    of_markdown("# Imp\n## Habits\nShy.\n## Basic Information\nHP: 5", "Imp --hp 5"),
    of_markdown("# Foes\n## Imp\n## Stats\nHP 5\n## Rat\n## Stats\nHP 2", "Imp --hp 5", "Rat --hp 2"),
    of_markdown("# Foes\n**Imp**\nAC 1, HP 5\n\n**Rat**\nAC 1, HP 2", "Imp --hp 5", "Rat --hp 2"),
    of_markdown("IMP\nSly.\nHit Dice: 2\n\nRAT\nHit Dice: 1", "IMP --hd 2", "RAT --hd 1"),
    of_markdown("# Imp\n**Chaotic evil**\nAC 1, HP 5", "Imp --hp 5"),
]
